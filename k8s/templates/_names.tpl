{{/* Short enough for the names that Strimzi and CloudNativePG derive from it. */}}
{{- define "rookery.name" -}}
{{- $name := ternary .Release.Name (printf "%s-rookery" .Release.Name) (contains "rookery" .Release.Name) -}}
{{- if gt (len $name) 32 -}}
{{- $name = printf "%s-%s" (trunc 25 $name | trimSuffix "-") (sha256sum $name | trunc 6) -}}
{{- end -}}
{{- $name -}}
{{- end -}}

{{/* This and the next two take a list: the root, and a component such as gateway. */}}
{{- define "rookery.selector" -}}
app.kubernetes.io/name: rookery
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{- define "rookery.labels" -}}
{{ include "rookery.selector" . }}
app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end -}}

{{- define "rookery.metadata" -}}
name: {{ include "rookery.name" (first .) }}-{{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "rookery.labels" . | nindent 2 }}
{{- end -}}

{{/* A label selector. Takes a list: the root, and a list of components. */}}
{{- define "rookery.anyOf" -}}
matchLabels:
  app.kubernetes.io/name: rookery
  app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
matchExpressions:
  - {key: app.kubernetes.io/component, operator: In, values: {{ last . | sortAlpha | toJson }}}
{{- end -}}

{{- define "rookery.keysSecret" -}}
{{- .Values.keys.existingSecret | default (printf "%s-keys" (include "rookery.name" .)) -}}
{{- end -}}

{{- define "rookery.publicUrl" -}}
{{- if .Values.publicUrl -}}
{{ .Values.publicUrl }}
{{- else if .Values.ingress.enabled -}}
{{ ternary "https" "http" .Values.ingress.tls }}://{{ .Values.ingress.host }}
{{- else -}}
http://localhost:8080
{{- end -}}
{{- end -}}

{{- define "rookery.restricted" -}}
allowPrivilegeEscalation: false
readOnlyRootFilesystem: true
capabilities: {drop: [ALL]}
{{- end -}}
