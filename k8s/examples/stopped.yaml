# Give it after your own values. It stops the five services, and leaves PostgreSQL and Kafka running for a restore.
services:
  gateway: {replicas: 0, autoscaling: {enabled: false}}
  config: {replicas: 0, autoscaling: {enabled: false}}
  agent-runtime: {replicas: 0, autoscaling: {enabled: false}}
  mcp-bridge: {replicas: 0, autoscaling: {enabled: false}}
  eval: {replicas: 0, autoscaling: {enabled: false}}

keda: {enabled: false}
