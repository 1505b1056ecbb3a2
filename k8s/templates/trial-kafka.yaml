{{- define "rookery.trialKafka" -}}
# Not the image's own start, which writes into its root file system.
command:
  - sh
  - -ec
  - |
    printenv SETTINGS >/tmp/server.properties
    /opt/kafka/bin/kafka-storage.sh format --ignore-formatted --config /tmp/server.properties --cluster-id cm9va2VyeS10cmlhbC0wMQ
    exec /opt/kafka/bin/kafka-server-start.sh /tmp/server.properties
env:
  - {name: LOG_DIR, value: /tmp/logs}
  - {name: KAFKA_HEAP_OPTS, value: -Xms256m -Xmx512m}
  - name: SETTINGS
    value: |
      process.roles=broker,controller
      node.id=1
      log.dirs=/data/kafka
      listeners=PLAINTEXT://:9092,CONTROLLER://127.0.0.1:9093
      advertised.listeners=PLAINTEXT://{{ include "rookery.name" . }}-kafka.{{ .Release.Namespace }}.svc:9092
      controller.listener.names=CONTROLLER
      controller.quorum.voters=1@127.0.0.1:9093
      auto.create.topics.enable=false
      offsets.topic.replication.factor=1
      offsets.topic.num.partitions=1
      transaction.state.log.replication.factor=1
      transaction.state.log.min.isr=1
      group.initial.rebalance.delay.ms=0
readinessProbe:
  tcpSocket: {port: 9092}
  periodSeconds: 5
volumeMounts:
  - {name: data, mountPath: /data}
  - {name: tmp, mountPath: /tmp}
{{- end -}}

{{- if eq .Values.kafka.mode "trial" }}
{{ include "rookery.trialServer" (dict "root" $ "component" "kafka" "port" 9092 "user" 1000
     "values" .Values.kafka.trial "container" (include "rookery.trialKafka" $)) }}
{{- end }}
