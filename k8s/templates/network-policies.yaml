{{- if .Values.networkPolicy.enabled }}
{{- $all := keys .Values.services }}
{{- $services := dict "podSelector" (include "rookery.anyOf" (list $ $all) | fromYaml) }}
{{- $withDatabase := dict "podSelector" (include "rookery.anyOf" (list $ (without $all "gateway")) | fromYaml) }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "rookery.metadata" (list $ "services") | nindent 2 }}
spec:
  podSelector: {{ toJson $services.podSelector }}
  policyTypes: [Ingress]
  ingress:
    - from: [{{ toJson $services }}]
      ports: [{port: 8080, protocol: TCP}]
    {{- with .Values.networkPolicy.metricsFrom }}
    - from: {{ toJson . }}
      ports: [{port: 9090, protocol: TCP}]
    {{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "rookery.metadata" (list $ "gateway") | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "rookery.selector" (list $ "gateway") | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 8080, protocol: TCP}]
      {{- with .Values.networkPolicy.gatewayFrom }}
      from: {{ toJson . }}
      {{- end }}
{{- if ne .Values.database.mode "outside" }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "rookery.metadata" (list $ "postgresql") | nindent 2 }}
spec:
  policyTypes: [Ingress]
  ingress:
    - from: [{{ toJson $withDatabase }}]
      ports: [{port: 5432, protocol: TCP}]
  {{- if eq .Values.database.mode "cloudnativepg" }}
  {{- $cluster := dict "matchLabels" (dict "cnpg.io/cluster" (printf "%s-postgresql" (include "rookery.name" $))) }}
    - from:
        - podSelector: {{ toJson $cluster }}
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: {{ quote .Values.database.cloudnativepg.operatorNamespace }}}
      ports: [{port: 5432, protocol: TCP}, {port: 8000, protocol: TCP}]
    {{- with .Values.networkPolicy.metricsFrom }}
    - from: {{ toJson . }}
      ports: [{port: 9187, protocol: TCP}]
    {{- end }}
  podSelector: {{ toJson $cluster }}
  {{- else }}
  podSelector:
    matchLabels:
      {{- include "rookery.selector" (list $ "postgresql") | nindent 6 }}
  {{- end }}
{{- end }}
{{- if eq .Values.kafka.mode "trial" }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "rookery.metadata" (list $ "kafka") | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "rookery.selector" (list $ "kafka") | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - from: {{ prepend .Values.networkPolicy.kafkaFrom $services | toJson }}
      ports: [{port: 9092, protocol: TCP}]
{{- end }}
{{- end }}
