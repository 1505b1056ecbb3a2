apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "rookery.metadata" (list $ "services") | nindent 2 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
automountServiceAccountToken: false
{{- range $service, $own := .Values.services }}
{{- $this := list $ $service }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "rookery.metadata" $this | nindent 2 }}
  {{- if and (eq $service "gateway") $.Values.gatewayService.annotations }}
  annotations: {{ toJson $.Values.gatewayService.annotations }}
  {{- end }}
spec:
  type: {{ ternary $.Values.gatewayService.type "ClusterIP" (eq $service "gateway") }}
  selector:
    {{- include "rookery.selector" $this | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
{{- end }}
---
# Apart from the others, so that a load balancer for the gateway does not publish its metrics.
apiVersion: v1
kind: Service
metadata:
  {{- include "rookery.metadata" (list $ "metrics") | nindent 2 }}
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: rookery
    app.kubernetes.io/instance: {{ quote .Release.Name }}
  ports:
    - {name: metrics, port: 9090, targetPort: metrics}
