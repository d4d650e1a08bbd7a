{{/* The mistakes that values.schema.json cannot see, or cannot explain. */}}
{{- define "hudi.checks" -}}
{{- $web := .Values.web -}}
{{- if not (regexMatch "^https?://([\\w.:\\[\\]-]|\\{shard\\})+(/[\\w.~-]+)*/?$" (include "hudi.externalUrl" .)) -}}
  {{- fail (printf "web.externalUrl: cannot use %q; write it as in https://hudi.example.com/exporter, with no password or query, and {shard} only in the host" $web.externalUrl) -}}
{{- end -}}
{{- if and $web.tls (not $web.existingSecret) -}}
  {{- fail "web.tls needs a certificate; name the Secret that holds it and web.yml in web.existingSecret" -}}
{{- end -}}
{{- if and $web.peerCaKey (not $web.tls) -}}
  {{- fail "web.peerCaKey has no effect without web.tls" -}}
{{- end -}}

{{- if not .Values.serviceAccount.create -}}
  {{- if not .Values.serviceAccount.name -}}
    {{- fail "serviceAccount.create is false; name the account to use in serviceAccount.name" -}}
  {{- end -}}
  {{- if .Values.serviceAccount.annotations -}}
    {{- fail "serviceAccount.annotations has no effect when serviceAccount.create is false; annotate the account itself" -}}
  {{- end -}}
{{- end -}}

{{- $valueOfFlag := dict
  "--config.file" "config"
  "--shard" "shards"
  "--shard.peer-ca-file" "web.peerCaKey"
  "--shard.peer-url" "shards"
  "--state.dir" "persistence"
  "--web.config.file" "web.existingSecret"
  "--web.external-url" "web.externalUrl"
  "--web.listen-address" "service"
  "--web.route-prefix" "web.externalUrl" -}}
{{- range .Values.extraArgs -}}
  {{- $flag := regexFind "^[^= ]*" . -}}
  {{- with get $valueOfFlag $flag -}}
    {{- fail (printf "extraArgs: the chart sets %s itself; use the value %s" $flag .) -}}
  {{- end -}}
{{- end -}}

{{- $config := .Values.config | default dict -}}
{{- $files := list ($config.grafana).token_file ($config.kerberos).keytab -}}
{{- range $config.webhooks -}}
  {{- $files = append $files .secret_file -}}
{{- end -}}
{{- range $files | compact | toStrings -}}
  {{- $secret := regexFind "^/etc/secrets/[^/]+" . | trimPrefix "/etc/secrets/" -}}
  {{- if and $secret (not (has $secret $.Values.existingSecrets.files)) -}}
    {{- fail (printf "config names %s, which is not mounted; add %s to existingSecrets.files" . $secret) -}}
  {{- end -}}
{{- end -}}
{{- end -}}
