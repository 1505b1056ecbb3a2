{{- $fresh := dict }}
{{- if not .Values.keys.existingSecret }}
{{- $_ := set $fresh "keys" (dict
      "admin-key" (printf "rk_%s" (randAlphaNum 48))
      "admin-password" (randAlphaNum 32)
      "internal-key" (randAlphaNum 64)
      "encryption-key" (randBytes 32)) }}
{{- end }}
{{- if eq .Values.database.mode "trial" }}
{{- $_ := set $fresh "postgresql" (dict "password" (randAlphaNum 32)) }}
{{- end }}
{{- range $component, $values := $fresh }}
{{- $kept := lookup "v1" "Secret" $.Release.Namespace (printf "%s-%s" (include "rookery.name" $) $component) }}
---
apiVersion: v1
kind: Secret
metadata:
  {{- include "rookery.metadata" (list $ $component) | nindent 2 }}
  # The data outlives the release, and is of no use without these.
  annotations: {helm.sh/resource-policy: keep}
data:
  {{- range $key, $value := $values }}
  {{ $key }}: {{ dig "data" $key (b64enc $value) $kept | quote }}
  {{- end }}
{{- end }}
