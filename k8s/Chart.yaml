apiVersion: v2
name: rookery
description: Teams of LLM agents, on PostgreSQL and Kafka
type: application
# A release sets both from its tag.
version: 0.1.0
appVersion: 0.1.0
# For sidecars that outlive their pod's main container, and a pause before SIGTERM that needs no program.
kubeVersion: ">=1.30.0-0"
