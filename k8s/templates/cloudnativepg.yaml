{{- if eq .Values.database.mode "cloudnativepg" }}
{{- $spec := deepCopy .Values.database.cloudnativepg.spec }}
{{- $_ := set $spec "bootstrap" ($spec.bootstrap | default (dict "initdb" (dict "database" "rookery" "owner" "rookery"))) }}
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  {{- include "rookery.metadata" (list $ "postgresql") | nindent 2 }}
  # Its volumes would be deleted with it.
  annotations: {helm.sh/resource-policy: keep}
spec:
  {{- toYaml $spec | nindent 2 }}
{{- end }}
