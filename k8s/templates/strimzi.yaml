{{- if eq .Values.kafka.mode "strimzi" }}
{{- $name := include "rookery.name" . }}
{{- with .Values.kafka.strimzi }}
{{- $copies := min 3 .replicas }}
apiVersion: {{ .apiVersion }}
kind: Kafka
metadata:
  name: {{ $name }}
  namespace: {{ quote $.Release.Namespace }}
  labels:
    {{- include "rookery.labels" (list $ "strimzi") | nindent 4 }}
  annotations:
    # The volumes stay, and belong to this cluster's id.
    helm.sh/resource-policy: keep
    {{- if hasSuffix "v1beta2" .apiVersion }}
    # Before 0.48, Strimzi takes a cluster without these for one with ZooKeeper.
    strimzi.io/kraft: enabled
    strimzi.io/node-pools: enabled
    {{- end }}
spec:
  kafka:
    listeners:
      - name: tls
        port: 9093
        type: internal
        tls: true
        authentication: {type: scram-sha-512}
        {{- if $.Values.networkPolicy.enabled }}
        {{- $services := dict "podSelector" (include "rookery.anyOf" (list $ (keys $.Values.services)) | fromYaml) }}
        networkPolicyPeers: {{ prepend $.Values.networkPolicy.kafkaFrom $services | toJson }}
        {{- end }}
    authorization: {type: simple}
    config:
      auto.create.topics.enable: false
      default.replication.factor: {{ $copies }}
      offsets.topic.replication.factor: {{ $copies }}
      transaction.state.log.replication.factor: {{ $copies }}
      min.insync.replicas: {{ max 1 (sub $copies 1) }}
      transaction.state.log.min.isr: {{ max 1 (sub $copies 1) }}
  entityOperator:
    userOperator: {}
---
apiVersion: {{ .apiVersion }}
kind: KafkaNodePool
metadata:
  {{- include "rookery.metadata" (list $ "nodes") | nindent 2 }}
    strimzi.io/cluster: {{ $name }}
  annotations: {helm.sh/resource-policy: keep}
spec:
  replicas: {{ .replicas }}
  roles: [controller, broker]
  resources: {{ toJson .resources }}
  storage:
    type: jbod
    volumes:
      - id: 0
        type: persistent-claim
        kraftMetadata: shared
        size: {{ .storage.size }}
        {{- with .storage.className }}
        class: {{ quote . }}
        {{- end }}
---
apiVersion: {{ .apiVersion }}
kind: KafkaUser
metadata:
  {{- include "rookery.metadata" (list $ "kafka-user") | nindent 2 }}
    strimzi.io/cluster: {{ $name }}
spec:
  authentication: {type: scram-sha-512}
  authorization:
    type: simple
    acls:
      - resource: {type: topic, name: "{{ $.Values.kafka.prefix }}.", patternType: prefix}
        operations: [Create, Delete, Read, Write]
      - resource: {type: group, name: "{{ $.Values.kafka.prefix }}.", patternType: prefix}
        operations: [Read]
      {{- range .moreAcls }}
      - {{ toJson . }}
      {{- end }}
{{- end }}
{{- end }}
