global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: rookery
    # The label below is for the series that Prometheus makes itself, such as up.
    honor_labels: true
    static_configs:
      - targets: ["gateway:9090", "config:9090", "agent-runtime:9090", "mcp-bridge:9090", "eval:9090"]
    relabel_configs:
      - {source_labels: [__address__], regex: "(.+):9090", target_label: service, replacement: "${1}-service"}
