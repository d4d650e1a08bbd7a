# For people and Grafana. Any shard answers for the whole fleet.
apiVersion: v1
kind: Service
metadata: {{- include "hudi.metadata" (dict "root" . "annotations" .Values.service.annotations) | nindent 2 }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "hudi.selector" . | nindent 4 }}
  ports: {{- include "hudi.servicePorts" . | nindent 4 }}
---
# For the StatefulSet, Prometheus and the other shards. Its label keeps a pod from being scraped through the other Services too.
apiVersion: v1
kind: Service
metadata: {{- include "hudi.metadata" (dict "root" . "suffix" "-headless" "labels" (dict "app.kubernetes.io/component" "metrics")) | nindent 2 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "hudi.selector" . | nindent 4 }}
  ports: {{- include "hudi.servicePorts" . | nindent 4 }}
{{- if contains "{shard}" (include "hudi.externalUrl" .) }}
{{- range until (int .Values.shards) }}
---
# For the host in this shard's links.
apiVersion: v1
kind: Service
metadata: {{- include "hudi.metadata" (dict "root" $ "suffix" (printf "-%d" .)) | nindent 2 }}
spec:
  selector: {{- include "hudi.selector" $ | nindent 4 }}
    apps.kubernetes.io/pod-index: {{ quote . }}
  ports: {{- include "hudi.servicePorts" $ | nindent 4 }}
{{- end }}
{{- end }}
