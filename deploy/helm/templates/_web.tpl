{{- define "hudi.scheme" -}}
{{- if .Values.web.tls }}https{{ else }}http{{ end -}}
{{- end -}}

{{- define "hudi.externalUrl" -}}
{{- .Values.web.externalUrl | default (print (include "hudi.scheme" .) "://127.0.0.1:10834") -}}
{{- end -}}

{{/* The exporter serves every route below the path of its external URL. */}}
{{- define "hudi.routePrefix" -}}
{{- regexReplaceAll "^https?://[^/]+" (include "hudi.externalUrl" .) "" | trimSuffix "/" -}}
{{- end -}}

{{/* The headless Service gives each pod this name, even before the pod is ready. */}}
{{- define "hudi.peerUrl" -}}
{{- $name := include "hudi.name" . -}}
{{ include "hudi.scheme" . }}://{{ $name }}-{shard}.{{ $name }}-headless.{{ .Release.Namespace }}.svc:10834{{ include "hudi.routePrefix" . }}
{{- end -}}

{{/* Takes a dict of root and route. */}}
{{- define "hudi.probe" -}}
httpGet:
  port: http
  path: {{ print (include "hudi.routePrefix" .root) .route | quote }}
  scheme: {{ include "hudi.scheme" .root | upper }}
timeoutSeconds: 5
{{- end -}}

{{- define "hudi.servicePorts" -}}
- {name: http, port: 10834, targetPort: http}
{{- end -}}
