# Your own PostgreSQL and Kafka, on a network whose way out is a proxy.
models: {existingSecret: model-keys}

database:
  mode: outside
  outside:
    host: postgresql.corp.example
    password: {secret: database}
    ca: {configMap: database-ca}

kafka:
  mode: outside
  prefix: acme.agents
  outside:
    brokers: ["kafka.corp.example:9093"]
    createTopics: false
    ca: {secret: kafka-ca}
    sasl: {mechanism: SCRAM-SHA-512, user: rookery, password: {secret: kafka}}

outbound:
  allow: ["*.tools.corp.example"]
  proxy: {urlFrom: {secret: proxy}}

caBundle: {configMap: corporate-ca}

ingress: {enabled: true, host: agents.corp.example, className: nginx, tlsSecret: agents-tls, trustedProxies: [10.42.0.0/16]}
