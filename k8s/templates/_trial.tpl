{{/* A server of one node. Takes root, component, port, user, the values of its trial, and what is its container's own. */}}
{{- define "rookery.trialServer" -}}
{{- $this := list .root .component -}}
apiVersion: v1
kind: Service
metadata:
  {{- include "rookery.metadata" $this | nindent 2 }}
spec:
  selector:
    {{- include "rookery.selector" $this | nindent 4 }}
  ports:
    - {name: {{ .component }}, port: {{ .port }}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "rookery.metadata" $this | nindent 2 }}
spec:
  serviceName: {{ include "rookery.name" .root }}-{{ .component }}
  replicas: 1
  selector:
    matchLabels:
      {{- include "rookery.selector" $this | nindent 6 }}
  template:
    metadata:
      # Without the version, so that an upgrade of Rookery does not restart it.
      labels:
        {{- include "rookery.selector" $this | nindent 8 }}
    spec:
      serviceAccountName: {{ include "rookery.name" .root }}-services
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: {{ .user }}
        runAsGroup: {{ .user }}
        fsGroup: {{ .user }}
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      {{- with .root.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      containers:
        - name: {{ .component }}
          image: {{ quote .values.image }}
          ports:
            - containerPort: {{ .port }}
          resources: {{ toJson .values.resources }}
          securityContext:
            {{- include "rookery.restricted" . | nindent 12 }}
          {{- .container | nindent 10 }}
      volumes:
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .values.storage.className }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ .values.storage.size }}}
{{- end -}}
