{{- define "rookery.monitoringMetadata" -}}
{{- $metadata := include "rookery.metadata" . | fromYaml -}}
{{- $_ := merge $metadata.labels (first .).Values.monitoring.labels -}}
{{ toYaml $metadata }}
{{- end -}}

{{- if .Values.monitoring.serviceMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "rookery.monitoringMetadata" (list $ "metrics") | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "rookery.selector" (list $ "metrics") | nindent 6 }}
  # Makes the job rookery.
  jobLabel: app.kubernetes.io/name
  endpoints:
    - port: metrics
      path: /metrics
      interval: 15s
      # The operator gives each target a label service, which would push the series' own aside.
      honorLabels: true
      relabelings:
        - action: replace
          sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]
          targetLabel: service
          replacement: ${1}-service
{{- end }}
{{- if .Values.monitoring.rules }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "rookery.monitoringMetadata" (list $ "alerts") | nindent 2 }}
spec:
  {{- .Files.Get "observability/alerts.yaml" | required "observability/alerts.yaml is missing" | nindent 2 }}
{{- end }}
{{- if .Values.monitoring.dashboards }}
{{- $metadata := include "rookery.monitoringMetadata" (list $ "dashboards") | fromYaml }}
{{- $_ := merge $metadata.labels (dict "grafana_dashboard" "1") }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- toYaml $metadata | nindent 2 }}
data:
  {{- range $path, $_ := .Files.Glob "observability/dashboards/*.json" }}
  rookery-{{ base $path }}: {{ $.Files.Get $path | quote }}
  {{- end }}
{{- end }}
