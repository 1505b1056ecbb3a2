# Rookery with all that it works with, on one machine. Run ./make-secrets once, then: docker compose up --build
# docs/images.md is the manual.
name: rookery

x-variables: &variables
  ROOKERY_KAFKA_BROKERS: kafka:9092
  ROOKERY_INTERNAL_KEY: ${ROOKERY_INTERNAL_KEY:?run ./make-secrets}
  ROOKERY_PUBLIC_URL: http://localhost:8080
  ROOKERY_CONFIG_URL: http://config:8080
  ROOKERY_RUNTIME_URL: http://agent-runtime:8080
  ROOKERY_BRIDGE_URL: http://mcp-bridge:8080
  ROOKERY_EVAL_URL: http://eval:8080
  ROOKERY_METRICS_PORT: "9090"
  ROOKERY_OUTBOUND_ALLOW: ${ROOKERY_OUTBOUND_ALLOW:-}
  LOG_LEVEL: ${LOG_LEVEL:-info}

x-database: &database
  ROOKERY_DATABASE_URL: postgresql://postgresql:5432/rookery
  ROOKERY_DATABASE_USER: rookery
  ROOKERY_DATABASE_PASSWORD: ${DATABASE_PASSWORD:?run ./make-secrets}

x-service: &service
  read_only: true
  # Native libraries are unpacked there, and Docker's default would not let them be loaded.
  tmpfs: ["/tmp:exec,mode=1777,size=512m"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 1g
  stop_grace_period: 25s
  restart: unless-stopped
  depends_on:
    postgresql: {condition: service_healthy}
    kafka: {condition: service_healthy}

services:
  gateway:
    <<: *service
    image: rookery-gateway
    build: {context: ../.., args: {SERVICE: gateway}}
    ports: ["127.0.0.1:8080:8080"]
    environment:
      <<: *variables
      ROOKERY_OIDC_ISSUER: http://keycloak.localhost:8180/realms/rookery
      ROOKERY_OIDC_CLIENT_ID: rookery
      ROOKERY_OIDC_CLIENT_SECRET: ${CLIENT_SECRET:?run ./make-secrets}
      ROOKERY_OIDC_DEVICE_CLIENT_ID: rookery-cli
      ROOKERY_OIDC_ADMIN_GROUPS: /rookery-admins

  config:
    <<: *service
    image: rookery-config
    build: {context: ../.., args: {SERVICE: config}}
    environment:
      <<: [*variables, *database]
      ROOKERY_ADMIN_KEY: ${ROOKERY_ADMIN_KEY:?run ./make-secrets}
      ROOKERY_ENCRYPTION_KEY: ${ROOKERY_ENCRYPTION_KEY:?run ./make-secrets}

  agent-runtime:
    <<: *service
    image: rookery-agent-runtime
    build: {context: ../.., args: {SERVICE: agent-runtime}}
    mem_limit: 2g
    env_file: [{path: models.env, required: false}]
    environment:
      <<: [*variables, *database]

  mcp-bridge:
    <<: *service
    image: rookery-mcp-bridge
    build: {context: ../.., args: {SERVICE: mcp-bridge}}
    mem_limit: 1536m
    environment:
      <<: [*variables, *database]

  eval:
    <<: *service
    image: rookery-eval
    build: {context: ../.., args: {SERVICE: eval}}
    environment:
      <<: [*variables, *database]

  postgresql:
    image: pgvector/pgvector:pg17
    command: [postgres, -c, max_connections=300]
    restart: unless-stopped
    environment:
      POSTGRES_USER: rookery
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?run ./make-secrets}
    volumes: ["postgresql:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=rookery]
      interval: 3s
      retries: 40

  # It has no authentication, and so no published port: whoever can write to it can act as any user.
  kafka:
    image: apache/kafka:4.1.2
    restart: unless-stopped
    environment:
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_NODE_ID: "1"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://127.0.0.1:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:9093
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_HEAP_OPTS: -Xms256m -Xmx512m
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/9092"]
      interval: 3s
      retries: 40

  # The browser and the gateway must know it by one address. Browsers take any name under localhost for this machine.
  keycloak:
    image: keycloak/keycloak:26.7.3
    command: [start-dev, --import-realm, --http-port=8180, "--hostname=http://keycloak.localhost:8180"]
    restart: unless-stopped
    ports: ["127.0.0.1:8180:8180"]
    networks:
      default: {aliases: [keycloak.localhost]}
    environment:
      KC_BOOTSTRAP_ADMIN_USERNAME: admin
      KC_BOOTSTRAP_ADMIN_PASSWORD: ${ADMIN_PASSWORD:?run ./make-secrets}
      ADMIN_PASSWORD: ${ADMIN_PASSWORD:?run ./make-secrets}
      CLIENT_SECRET: ${CLIENT_SECRET:?run ./make-secrets}
    volumes:
      - keycloak:/opt/keycloak/data
      - ./rookery-realm.json:/opt/keycloak/data/import/rookery-realm.json:ro

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - prometheus:/prometheus
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ../observability/alerts.yaml:/etc/prometheus/alerts.yaml:ro

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${ADMIN_PASSWORD:?run ./make-secrets}
      # Left alone, it calls its makers.
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true"
      GF_PLUGINS_PUBLIC_KEY_RETRIEVAL_DISABLED: "true"
      GF_SECURITY_DISABLE_GRAVATAR: "true"
    volumes:
      - grafana:/var/lib/grafana
      - ./grafana-source.yaml:/etc/grafana/provisioning/datasources/rookery.yaml:ro
      - ./grafana-dashboards.yaml:/etc/grafana/provisioning/dashboards/rookery.yaml:ro
      - ../observability/dashboards:/etc/grafana/dashboards:ro

volumes:
  postgresql:
  kafka:
  keycloak:
  prometheus:
  grafana:
