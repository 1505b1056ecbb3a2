# For a cluster that has CloudNativePG, Strimzi, KEDA and the Prometheus operator.
keys: {existingSecret: rookery-own-keys}
models: {existingSecret: model-keys}

oidc:
  issuer: https://id.corp.example/realms/company
  clientId: rookery
  clientSecret: {secret: sign-in}
  adminGroups: [/rookery-admins]

database: {mode: cloudnativepg}
kafka: {mode: strimzi}

services:
  gateway: {autoscaling: {enabled: true}}
  config: {replicas: 2}

keda: {enabled: true, prometheus: "http://prometheus-operated.monitoring.svc:9090"}
monitoring: {serviceMonitor: true, rules: true, dashboards: true, labels: {release: monitoring}}

ingress: {enabled: true, host: agents.corp.example, className: nginx, tlsSecret: agents-tls}
