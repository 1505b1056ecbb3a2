# Prometheus rules for one Rookery instance. docs/operations.md has each alert's remedy, and alerts.test.yaml makes each fire.
#
# Every counter here is exported from 0 as soon as its process starts. A process can still count something before it is
# first scraped, so where single events matter, one younger than the window is taken at its whole count.
groups:
  - name: rookery-services
    rules:
      - alert: RookeryServiceDown
        expr: |
          absent(rookery_start_time_seconds{service="gateway-service"})
          or absent(rookery_start_time_seconds{service="config-service"})
          or absent(rookery_start_time_seconds{service="agent-runtime-service"})
          or absent(rookery_start_time_seconds{service="mcp-bridge-service"})
          or absent(rookery_start_time_seconds{service="eval-service"})
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: No replica of {{ $labels.service }} can be scraped.

      - alert: RookeryReplicaRestarting
        expr: changes(rookery_start_time_seconds[30m]) >= 3
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.service }} at {{ $labels.instance }} has restarted {{ $value }} times in 30 minutes."

      - alert: RookeryDatabaseUnreachable
        expr: rookery_database_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The runtime at {{ $labels.instance }} gets no answer from PostgreSQL.

      - alert: RookeryKafkaUnreachable
        expr: |
          min by (job, instance, service) (kafka_consumer_coordinator_last_heartbeat_seconds_ago{service="agent-runtime-service"} >= 0) > 60
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The runtime at {{ $labels.instance }} has been out of touch with Kafka for {{ $value | humanizeDuration }}.

      - alert: RookeryPartitionsUnowned
        expr: sum(rookery_partitions_held) < 32
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: The runtimes hold {{ $value }} of 32 partitions, and the sessions of the others stand still.

      - alert: RookeryRequestsFailing
        expr: |
          sum(rate(rookery_gateway_responses_total{status="5xx"}[5m])) / sum(rate(rookery_gateway_responses_total[5m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The gateways answer {{ $value | humanizePercentage }} of requests with a 5xx.

  - name: rookery-work
    rules:
      - alert: RookeryQueueOld
        expr: max(rookery_queue_age_seconds) > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A run has been queued for {{ $value | humanizeDuration }}.

      - alert: RookeryOutboxStuck
        expr: max by (carrier) (rookery_outbox_age_seconds{carrier=~"results|audit"}) > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The outbox has not sent {{ $labels.carrier }} to Kafka for {{ $value | humanizeDuration }}.

      - alert: RookeryDeadLetters
        expr: max(rookery_dead_letters) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} results or webhooks are out of tries."

      - alert: RookeryRestoredRunsHeld
        expr: max(rookery_restored_runs_held) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} runs from a restored backup wait for the operator."

      - alert: RookeryInternalErrors
        expr: |
          sum by (code) (
            (rookery_run_failures_total{cause="rookery"} and on (job, instance) time() - rookery_start_time_seconds < 900)
            or increase(rookery_run_failures_total{cause="rookery"}[15m])
          ) > 0
        labels: {severity: critical}
        annotations:
          summary: Runs have failed with {{ $labels.code }} in the last 15 minutes.

      - alert: RookeryStepsRecovered
        expr: |
          sum(
            (rookery_recoveries_total and on (job, instance) time() - rookery_start_time_seconds < 900)
            or increase(rookery_recoveries_total[15m])
          ) > 0
        labels: {severity: info}
        annotations:
          summary: Steps have been taken over from a lost replica in the last 15 minutes.

  - name: rookery-agents
    rules:
      - alert: RookeryModelsFailing
        expr: |
          sum(rate(rookery_run_failures_total{cause="model"}[10m])) / sum(rate(rookery_runs_total[10m])) > 0.1
          and sum(increase(rookery_run_failures_total{cause="model"}[10m])) >= 5
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of runs fail because no model answers."

      - alert: RookeryToolsFailing
        expr: |
          sum(rate(rookery_tool_calls_total{status="failed"}[10m])) / sum(rate(rookery_tool_calls_total[10m])) > 0.25
          and sum(increase(rookery_tool_calls_total{status="failed"}[10m])) >= 10
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the calls of outside tools fail."

      - alert: RookeryToolOutcomeUnknown
        expr: |
          sum(
            (rookery_tool_calls_total{status="unknown"} and on (job, instance) time() - rookery_start_time_seconds < 900)
            or increase(rookery_tool_calls_total{status="unknown"}[15m])
          ) > 0
        labels: {severity: warning}
        annotations:
          summary: A tool call was interrupted in the last 15 minutes, and may or may not have taken effect.

      - alert: RookeryEvalRegression
        expr: |
          sum(
            (rookery_eval_regressions_total and on (job, instance) time() - rookery_start_time_seconds < 3600)
            or increase(rookery_eval_regressions_total[1h])
          ) > 0
        labels: {severity: info}
        annotations:
          summary: A revision has scored worse on a suite than the one before it in the last hour.
