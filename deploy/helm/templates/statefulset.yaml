{{- include "hudi.checks" . -}}
{{- $name := include "hudi.name" . -}}
{{- $selector := include "hudi.selector" . | fromYaml -}}
{{- /* The exporter does not watch its settings, so a change has to make new pods. */ -}}
{{- $checksum := dict "checksum/config" (toYaml .Values.config | sha256sum) -}}
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "hudi.metadata" (dict "root" .) | nindent 2 }}
spec:
  replicas: {{ int .Values.shards }}
  serviceName: {{ print $name "-headless" | quote }}
  # No shard needs another to start, so none waits for another.
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- toYaml $selector | nindent 6 }}
  template:
    metadata:
      labels: {{- merge dict $selector (.Values.podLabels | default dict) | toYaml | nindent 8 }}
      annotations: {{- merge $checksum (.Values.podAnnotations | default dict) | toYaml | nindent 8 }}
    spec:
      serviceAccountName: {{ include "hudi.serviceAccount" . | quote }}
      # The exporter never calls Kubernetes, and a cloud identity brings a token of its own.
      automountServiceAccountToken: false
      securityContext: {{- .Values.podSecurityContext | default dict | toYaml | nindent 8 }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- range $field, $value := pick .Values "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{- if $value }}{{ dict $field $value | toYaml | nindent 6 }}{{ end }}
      {{- end }}
      containers:
        - {{ include "hudi.container" . | indent 10 | trim }}
      volumes:
        - {name: settings, configMap: {name: {{ quote $name }}}}
        - {name: tmp, emptyDir: {}}
        {{- if not .Values.persistence.enabled }}
        - {name: journal, emptyDir: {}}
        {{- end }}
        {{- with .Values.web.existingSecret }}
        - {name: web, secret: {secretName: {{ quote . }}}}
        {{- end }}
        {{- range $index, $secret := .Values.existingSecrets.files }}
        - {name: secret-{{ $index }}, secret: {secretName: {{ quote $secret }}}}
        {{- end }}
        {{- with .Values.extraVolumes }}{{ toYaml . | nindent 8 }}{{ end }}
  {{- if .Values.persistence.enabled }}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: journal
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.persistence.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests:
            storage: {{ .Values.persistence.size }}
  {{- end }}
