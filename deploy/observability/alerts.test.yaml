# promtool test rules deploy/observability/alerts.test.yaml
rule_files: [alerts.yaml]

# Each case names all the alerts that are firing, so it also shows that no other is.
tests:
  - name: A busy instance with the usual trouble raises nothing
    interval: 1m
    input_series:
      - &gateway {series: 'rookery_start_time_seconds{service="gateway-service",instance="g"}', values: -9000x30}
      - &config {series: 'rookery_start_time_seconds{service="config-service",instance="c"}', values: -9000x30}
      - &runtime {series: 'rookery_start_time_seconds{service="agent-runtime-service",instance="r"}', values: -9000x30}
      - &bridge {series: 'rookery_start_time_seconds{service="mcp-bridge-service",instance="b"}', values: -9000x30}
      - &eval {series: 'rookery_start_time_seconds{service="eval-service",instance="e"}', values: -9000x30}
      - {series: 'rookery_start_time_seconds{service="gateway-service",instance="restarted once"}', values: -9000x10 660x19}
      - {series: 'rookery_database_up{instance="r"}', values: 1x27 0 0 1}
      - {series: 'kafka_consumer_coordinator_last_heartbeat_seconds_ago{service="agent-runtime-service",instance="r"}', values: 1x30}
      - {series: 'rookery_partitions_held{instance="r"}', values: 16x30}
      - {series: 'rookery_partitions_held{instance="r2"}', values: 16x30}
      - {series: 'rookery_gateway_responses_total{status="2xx"}', values: 0+100x30}
      - {series: 'rookery_gateway_responses_total{status="5xx"}', values: 0+1x30}
      - {series: rookery_queue_age_seconds, values: 600x30}
      - {series: 'rookery_outbox_age_seconds{carrier="trigger-webhook"}', values: 7000x30}
      - {series: rookery_dead_letters, values: 0x30}
      - {series: rookery_restored_runs_held, values: 0x30}
      - {series: 'rookery_runs_total{status="failed"}', values: 0+10x30}
      - {series: 'rookery_run_failures_total{cause="project",code="guardrail_blocked",instance="r"}', values: 0+10x30}
      - {series: 'rookery_run_failures_total{cause="model",code="model_error",instance="r"}', values: 0x30}
      - {series: 'rookery_tool_calls_total{status="succeeded",instance="b"}', values: 0+50x30}
      - {series: 'rookery_tool_calls_total{status="failed",instance="b"}', values: 0+5x30}
      # Counted long ago.
      - {series: 'rookery_run_failures_total{cause="rookery",code="crash_loop",instance="r"}', values: 1x30}
      - {series: 'rookery_recoveries_total{instance="r"}', values: 4x30}
      - {series: 'rookery_tool_calls_total{status="unknown",instance="b"}', values: 1x30}
      - {series: 'rookery_eval_regressions_total{instance="e"}', values: 1x30}
    promql_expr_test:
      - {expr: &firing 'count by (alertname) (ALERTS{alertstate="firing"})', eval_time: 29m, exp_samples: []}

  - name: Everything goes wrong
    interval: 1m
    input_series:
      - *runtime
      - *bridge
      - *eval
      - {series: 'rookery_start_time_seconds{service="gateway-service",instance="g"}', values: 0+60x30}
      - {series: 'rookery_database_up{instance="r"}', values: 1x20 0x9}
      - {series: 'kafka_consumer_coordinator_last_heartbeat_seconds_ago{service="agent-runtime-service",instance="r"}', values: 1x20 60+60x9}
      - {series: 'rookery_partitions_held{instance="r"}', values: 32x20 16x9}
      - {series: 'rookery_gateway_responses_total{status="2xx"}', values: 0+100x30}
      - {series: 'rookery_gateway_responses_total{status="5xx"}', values: 0+10x30}
      - {series: rookery_queue_age_seconds, values: 0+60x30}
      - {series: 'rookery_outbox_age_seconds{carrier="results"}', values: 0+60x30}
      - {series: rookery_dead_letters, values: 0x27 1x2}
      - {series: rookery_restored_runs_held, values: 3x30}
      - {series: 'rookery_runs_total{status="completed"}', values: 0+10x30}
      - {series: 'rookery_run_failures_total{cause="model",code="model_error",instance="r"}', values: 0+2x30}
      - {series: 'rookery_tool_calls_total{status="succeeded",instance="b"}', values: 0+5x30}
      - {series: 'rookery_tool_calls_total{status="failed",instance="b"}', values: 0+5x30}
      # One event each, the first of its process.
      - {series: 'rookery_run_failures_total{cause="rookery",code="internal_error",instance="r"}', values: 0x25 1x4}
      - {series: 'rookery_recoveries_total{instance="r"}', values: 0x25 1x4}
      - {series: 'rookery_tool_calls_total{status="unknown",instance="b"}', values: 0x25 1x4}
      - {series: 'rookery_eval_regressions_total{instance="e"}', values: 0x25 1x4}
    promql_expr_test:
      - expr: *firing
        eval_time: 30m
        exp_samples:
          - {value: 1, labels: '{alertname="RookeryServiceDown"}'}
          - {value: 1, labels: '{alertname="RookeryReplicaRestarting"}'}
          - {value: 1, labels: '{alertname="RookeryDatabaseUnreachable"}'}
          - {value: 1, labels: '{alertname="RookeryKafkaUnreachable"}'}
          - {value: 1, labels: '{alertname="RookeryPartitionsUnowned"}'}
          - {value: 1, labels: '{alertname="RookeryRequestsFailing"}'}
          - {value: 1, labels: '{alertname="RookeryQueueOld"}'}
          - {value: 1, labels: '{alertname="RookeryOutboxStuck"}'}
          - {value: 1, labels: '{alertname="RookeryDeadLetters"}'}
          - {value: 1, labels: '{alertname="RookeryRestoredRunsHeld"}'}
          - {value: 1, labels: '{alertname="RookeryModelsFailing"}'}
          - {value: 1, labels: '{alertname="RookeryToolsFailing"}'}
          - &errors {value: 1, labels: '{alertname="RookeryInternalErrors"}'}
          - &recovered {value: 1, labels: '{alertname="RookeryStepsRecovered"}'}
          - &unknown {value: 1, labels: '{alertname="RookeryToolOutcomeUnknown"}'}
          - &regression {value: 1, labels: '{alertname="RookeryEvalRegression"}'}

  - name: New processes count something before their first scrape
    interval: 1m
    input_series:
      - *gateway
      - *config
      - {series: 'rookery_start_time_seconds{service="agent-runtime-service",instance="r"}', values: _ 45x29}
      - {series: 'rookery_start_time_seconds{service="mcp-bridge-service",instance="b"}', values: _ 45x29}
      - {series: 'rookery_start_time_seconds{service="eval-service",instance="e"}', values: _ 45x29}
      - {series: 'rookery_run_failures_total{cause="rookery",code="crash_loop",instance="r"}', values: _ 1x29}
      - {series: 'rookery_recoveries_total{instance="r"}', values: _ 1x29}
      - {series: 'rookery_tool_calls_total{status="unknown",instance="b"}', values: _ 1x29}
      - {series: 'rookery_eval_regressions_total{instance="e"}', values: _ 1x29}
    promql_expr_test:
      - {expr: *firing, eval_time: 2m, exp_samples: [*errors, *recovered, *unknown, *regression]}
      - {expr: *firing, eval_time: 20m, exp_samples: [*regression]}
