{{- range $service, $own := .Values.services }}
{{- $this := list $ $service }}
{{- $files := include "rookery.files" $this | fromYaml }}
{{- $extended := include "rookery.hasExtensions" $this }}
{{- $sidecars := ternary $.Values.toolServers.sidecars list (eq $service "mcp-bridge") }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "rookery.metadata" $this | nindent 2 }}
spec:
  {{- if not (or $own.autoscaling.enabled (and $.Values.keda.enabled (eq $service "agent-runtime"))) }}
  replicas: {{ $own.replicas }}
  {{- end }}
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      {{- include "rookery.selector" $this | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "rookery.labels" $this | fromYaml) ($own.podLabels | default dict) | toYaml | nindent 8 }}
      {{- with $own.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "rookery.name" $ }}-services
      automountServiceAccountToken: false
      # A service named kafka or rookery-config would set KAFKA_PORT or ROOKERY_CONFIG_PORT, which are read as settings.
      enableServiceLinks: false
      # The pause below, the drain, 5 s to exit, and 5 s to spare.
      terminationGracePeriodSeconds: {{ add 5 $.Values.drainSeconds 10 }}
      securityContext: {{ toJson $.Values.podSecurityContext }}
      {{- with $.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- range $field, $value := pick $own "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{ $field }}: {{ toJson $value }}
      {{- end }}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "rookery.selector" $this | nindent 14 }}
        {{- end }}
      {{- if or $sidecars (and $extended $.Values.extensions.image) }}
      initContainers:
        {{- if and $extended $.Values.extensions.image }}
        - name: extensions
          image: {{ quote $.Values.extensions.image }}
          command: [cp, -R, /extensions/., /copy]
          resources: {{ toJson $own.resources }}
          securityContext:
            {{- include "rookery.restricted" $ | nindent 12 }}
          volumeMounts:
            - {name: extensions, mountPath: /copy}
        {{- end }}
        {{- range $sidecars }}
        {{- /* As a restarting init container it stops after the bridge, whose calls in flight still need it. */}}
        {{- $sidecar := dict "securityContext" (include "rookery.restricted" $ | fromYaml) "restartPolicy" "Always" }}
        {{- $mounts := append (.volumeMounts | default list) (dict "name" (printf "tmp-%s" .name) "mountPath" "/tmp") }}
        - {{ mergeOverwrite $sidecar (deepCopy .) (dict "volumeMounts" $mounts) | toYaml | nindent 10 | trim }}
        {{- end }}
      {{- end }}
      containers:
        - name: {{ $service }}
          {{- $image := printf "%s/rookery-%s:%s" $.Values.image.registry $service ($.Values.image.tag | default $.Chart.AppVersion) }}
          image: {{ $own.image | default (trimPrefix "/" $image) | quote }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          ports:
            - {name: http, containerPort: 8080}
            - {name: metrics, containerPort: 9090}
          env:
            {{- include "rookery.env" $this | trim | nindent 12 }}
          {{- if and (eq $service "agent-runtime") $.Values.models.existingSecret }}
          envFrom:
            - secretRef: {name: {{ quote $.Values.models.existingSecret }}}
          {{- end }}
          # Five minutes: a first start may wait for its database and then migrate it.
          startupProbe:
            httpGet: {path: /q/health/started, port: http}
            periodSeconds: 3
            timeoutSeconds: 3
            failureThreshold: 100
          # Not /q/health/ready, which asks the database. An outage of that would take every pod out of its service, and
          # leave nobody to tell callers what is wrong.
          readinessProbe:
            httpGet: {path: /q/health/group/serving, port: http}
            periodSeconds: 5
            timeoutSeconds: 4
          livenessProbe:
            httpGet: {path: /q/health/live, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          # Requests keep coming until every node has heard that the pod is leaving.
          lifecycle:
            preStop:
              sleep: {seconds: 5}
          resources: {{ toJson $own.resources }}
          securityContext:
            {{- include "rookery.restricted" $ | nindent 12 }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- if $files }}
            - {name: files, mountPath: /etc/rookery, readOnly: true}
            {{- end }}
            {{- if $extended }}
            - {name: extensions, mountPath: /extensions, readOnly: true}
            {{- end }}
            {{- range $own.volumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {sizeLimit: 1Gi}}
        {{- with $files }}
        - name: files
          projected:
            sources:
              {{- range $file, $source := . }}
              - {{ if $source.secret }}secret{{ else }}configMap{{ end }}:
                  name: {{ $source.secret | default $source.configMap | quote }}
                  items: [{key: {{ quote $source.key }}, path: {{ $file }}}]
              {{- end }}
        {{- end }}
        {{- if $extended }}
        - {{ merge (dict "name" "extensions") ($.Values.extensions.volume | default (dict "emptyDir" dict)) | toJson }}
        {{- end }}
        {{- range $sidecars }}
        - {name: tmp-{{ .name }}, emptyDir: {sizeLimit: 1Gi}}
        {{- end }}
        {{- range $own.volumes }}
        - {{ toJson . }}
        {{- end }}
{{- end }}
