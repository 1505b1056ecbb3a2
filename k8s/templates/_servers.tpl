{{/* Each mode of PostgreSQL and Kafka, in the form that the values of an outside server have. */}}

{{- define "rookery.database" -}}
{{- $name := printf "%s-postgresql" (include "rookery.name" .) -}}
{{- if eq .Values.database.mode "outside" -}}
{{ toYaml .Values.database.outside }}
{{- else -}}
port: 5432
name: rookery
user: rookery
{{- if eq .Values.database.mode "cloudnativepg" }}
host: {{ $name }}-rw.{{ .Release.Namespace }}.svc
password: {secret: {{ $name }}-app, key: password}
tls: verify-full
ca: {secret: {{ $name }}-ca, key: ca.crt}
{{- else }}
host: {{ $name }}
password: {secret: {{ $name }}, key: password}
tls: disable
ca: {}
{{- end }}
{{- end -}}
{{- end -}}

{{- define "rookery.kafka" -}}
{{- $name := include "rookery.name" . -}}
{{- if eq .Values.kafka.mode "outside" -}}
{{ toYaml .Values.kafka.outside }}
{{- else if eq .Values.kafka.mode "strimzi" -}}
brokers: ["{{ $name }}-kafka-bootstrap.{{ .Release.Namespace }}.svc:9093"]
createTopics: true
tls: true
ca: {secret: {{ $name }}-cluster-ca-cert, key: ca.crt}
sasl: {mechanism: SCRAM-SHA-512, user: {{ $name }}-kafka-user, password: {secret: {{ $name }}-kafka-user, key: password}}
{{- else -}}
brokers: ["{{ $name }}-kafka:9092"]
createTopics: true
tls: false
ca: {}
sasl: {}
{{- end -}}
{{- end -}}
