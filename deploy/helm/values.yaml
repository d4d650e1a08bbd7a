image:
  # No image is published. Build the Dockerfile, and push it where your cluster can pull it.
  repository: hudi-timeline-exporter
  # Empty means the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

# The exporter's settings file, as in docs/configuration.md. With no sources, the pods run the demo.
config: {}
#  sources:
#    - path: s3://company/lake
#  metrics: {series: minimal}
#  grafana: {url: "http://grafana.monitoring", token_file: /etc/secrets/grafana/token}

# The number of pods. Each polls its own share of the tables; docs/sizing.md says how many one holds.
shards: 1

# More flags, such as --log.format=json.
extraArgs: []

web:
  # Where people reach the exporter: the base of every link. Empty means 127.0.0.1:10834, for kubectl port-forward.
  # {shard} in the host stands for a pod's index, and gives each pod a Service of its own.
  externalUrl: ""
  # A Secret with TLS and passwords under the key web.yml, and any files that it names under other keys.
  existingSecret: ""
  # Whether that file turns TLS on, which probes and scrapes have to know.
  tls: false
  # The key of that Secret with the certificate's authority, such as ca.crt. Shards trust each other without it, except
  # while a renewed certificate has reached only some of them.
  peerCaKey: ""

existingSecrets:
  # Each key of these Secrets becomes an environment variable, such as AWS_ACCESS_KEY_ID, or one for ${env:NAME}.
  env: []
  # Each key of these becomes the file /etc/secrets/SECRET/KEY.
  files: []

serviceAccount:
  create: true
  # Empty means the name of the StatefulSet. Required when create is false.
  name: ""
  # For a cloud identity, such as eks.amazonaws.com/role-arn.
  annotations: {}

# A volume for each pod's journal. Without one, each new pod reads the active timelines again.
# Kubernetes does not let these change on a StatefulSet that exists.
persistence:
  enabled: true
  size: 2Gi
  # Empty means the cluster's default.
  storageClass: ""

service:
  type: ClusterIP
  annotations: {}

# The next two need the Prometheus Operator. kube-prometheus-stack picks them up by the label release.
serviceMonitor:
  enabled: false
  labels: {}
  # The label job. Give each release that one Prometheus scrapes its own.
  job: hudi-timeline-exporter
  # Any fields of the operator's endpoint, such as basicAuth, tlsConfig or relabelings.
  endpoint:
    interval: 30s
    scrapeTimeout: 25s

prometheusRule:
  enabled: false
  labels: {}

# A ConfigMap for each dashboard, for Grafana's sidecar to load.
dashboards:
  enabled: false
  # Empty means the release's.
  namespace: ""
  labels: {grafana_dashboard: "1"}
  annotations: {}
  # Names to leave out, such as instants when Grafana lacks the Infinity plugin.
  exclude: []

# The rest goes into the pod as Kubernetes takes it. The heap is 60% of the memory limit.
resources:
  requests: {cpu: 100m, memory: 1Gi}
  limits: {memory: 1Gi}
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65534
  runAsGroup: 65534
  fsGroup: 65534
  seccompProfile: {type: RuntimeDefault}
securityContext:
  readOnlyRootFilesystem: true
  allowPrivilegeEscalation: false
  capabilities: {drop: [ALL]}
env: []
extraVolumes: []
extraVolumeMounts: []
podLabels: {}
podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
