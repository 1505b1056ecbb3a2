{{- range $service, $own := .Values.services }}
{{- $this := list $ $service }}
{{- $deployment := printf "%s-%s" (include "rookery.name" $) $service }}
{{- $byKeda := and $.Values.keda.enabled (eq $service "agent-runtime") }}
{{- if and (or $byKeda $own.autoscaling.enabled) (gt (int $own.replicas) (int $own.autoscaling.maxReplicas)) }}
{{- fail (printf "services.%s: replicas is more than autoscaling.maxReplicas" $service) }}
{{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "rookery.metadata" $this | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "rookery.selector" $this | nindent 6 }}
{{- if $byKeda }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "rookery.metadata" $this | nindent 2 }}
spec:
  scaleTargetRef: {name: {{ $deployment }}}
  minReplicaCount: {{ $own.replicas }}
  maxReplicaCount: {{ $own.autoscaling.maxReplicas }}
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        serverAddress: {{ quote $.Values.keda.prometheus }}
        # Every replica reports the whole instance's count, or NaN without a database, which older KEDAs turn into a negative.
        query: max(rookery_runs_queued{namespace="{{ $.Release.Namespace }}",pod=~"{{ $deployment }}-.*"} >= 0)
        threshold: {{ int $.Values.keda.queuedRunsPerReplica | quote }}
    - type: cpu
      metricType: Utilization
      metadata:
        value: {{ quote $own.autoscaling.cpuPercent }}
{{- else if $own.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "rookery.metadata" $this | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ $deployment }}}
  minReplicas: {{ $own.replicas }}
  maxReplicas: {{ $own.autoscaling.maxReplicas }}
  # Of the service alone: a sidecar without a request would leave the pod's use undefined.
  metrics:
    - type: ContainerResource
      containerResource:
        name: cpu
        container: {{ $service }}
        target: {type: Utilization, averageUtilization: {{ $own.autoscaling.cpuPercent }}}
{{- end }}
{{- end }}
