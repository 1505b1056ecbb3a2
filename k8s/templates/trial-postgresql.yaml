{{- define "rookery.trialPostgresql" -}}
args: [postgres, -c, max_connections=300]
env:
  - {name: POSTGRES_USER, value: rookery}
  - {name: POSTGRES_PASSWORD, valueFrom: {secretKeyRef: {name: {{ include "rookery.name" . }}-postgresql, key: password}}}
  # Below the volume's top, which belongs to root and may hold lost+found.
  - {name: PGDATA, value: /data/postgresql}
# Over TCP, which the server that sets the database up at first does not answer.
readinessProbe:
  exec: {command: [pg_isready, --host=127.0.0.1, --username=rookery]}
  periodSeconds: 5
  timeoutSeconds: 4
volumeMounts:
  - {name: data, mountPath: /data}
  - {name: tmp, mountPath: /tmp}
  - {name: tmp, mountPath: /var/run/postgresql, subPath: sockets}
{{- end -}}

{{- if eq .Values.database.mode "trial" }}
{{ include "rookery.trialServer" (dict "root" $ "component" "postgresql" "port" 5432 "user" 999
     "values" .Values.database.trial "container" (include "rookery.trialPostgresql" $)) }}
{{- end }}
