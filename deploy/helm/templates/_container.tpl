{{/* Kubernetes fills in $(NAME) in arguments, and reads $$ as a dollar sign. */}}
{{- define "hudi.container" -}}
name: exporter
image: {{ print .Values.image.repository ":" (.Values.image.tag | default .Chart.AppVersion) | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
args:
  - {{ empty (.Values.config).sources | ternary "demo" "serve" }}
  - --config.file=/etc/exporter/settings.yml
  - --state.dir=/state
  - --shard=$(SHARD_INDEX)/{{ int .Values.shards }}
  {{- if gt (int .Values.shards) 1 }}
  - {{ print "--shard.peer-url=" (include "hudi.peerUrl" .) | quote }}
  {{- with .Values.web.peerCaKey }}
  - --shard.peer-ca-file=/etc/web/{{ . }}
  {{- end }}
  {{- end }}
  - {{ print "--web.external-url=" (include "hudi.externalUrl" .) | replace "{shard}" "$(SHARD_INDEX)" | quote }}
  {{- if .Values.web.existingSecret }}
  - --web.config.file=/etc/web/web.yml
  {{- end }}
  {{- range .Values.extraArgs }}
  - {{ replace "$" "$$" . | toJson }}
  {{- end }}
env:
  - name: SHARD_INDEX
    valueFrom:
      fieldRef:
        fieldPath: metadata.labels['apps.kubernetes.io/pod-index']
  {{- with .Values.env }}{{ toYaml . | nindent 2 }}{{ end }}
{{- with .Values.existingSecrets.env }}
envFrom:
  {{- range . }}
  - secretRef: {name: {{ quote . }}}
  {{- end }}
{{- end }}
ports:
  - {name: http, containerPort: 10834}
# A restart cannot mend a store, so only readiness waits for the first round of polls.
startupProbe: {{- include "hudi.probe" (dict "root" . "route" "/-/healthy") | nindent 2 }}
  periodSeconds: 2
  failureThreshold: 150
livenessProbe: {{- include "hudi.probe" (dict "root" . "route" "/-/healthy") | nindent 2 }}
  failureThreshold: 6
readinessProbe: {{- include "hudi.probe" (dict "root" . "route" "/-/ready") | nindent 2 }}
resources: {{- .Values.resources | default dict | toYaml | nindent 2 }}
securityContext: {{- .Values.securityContext | default dict | toYaml | nindent 2 }}
volumeMounts:
  - {name: settings, mountPath: /etc/exporter, readOnly: true}
  - {name: journal, mountPath: /state}
  # For SQLite's native library, Hadoop's buffers and the demo's lake.
  - {name: tmp, mountPath: /tmp}
  {{- if .Values.web.existingSecret }}
  - {name: web, mountPath: /etc/web, readOnly: true}
  {{- end }}
  {{- range $index, $secret := .Values.existingSecrets.files }}
  - {name: secret-{{ $index }}, mountPath: /etc/secrets/{{ $secret }}, readOnly: true}
  {{- end }}
  {{- with .Values.extraVolumeMounts }}{{ toYaml . | nindent 2 }}{{ end }}
{{- end -}}
