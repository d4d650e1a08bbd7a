# The exporter decides what is wrong, with each table's own thresholds, and the first group passes its findings on.
# last_over_time bridges a missed scrape, a restart or a rise in severity. The labels that name the
# exporter's process are dropped, so that a new pod is no new alert. Severity comes from the finding.
# Each description ends with the tables that the finding affects, of which the exporter names at most 20.
groups:
  - name: hudi-timeline-exporter
    rules:
      - alert: HudiTableUnreadable
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="table_unreadable"}[5m])
          )
        for: 2m
        annotations:
          summary: The exporter cannot read a Hudi table.
          description: >-
            No other problem of {{ $labels.table }} is reported until it can be read again. The link gives the store's
            error.
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          url: &url >-
            {{- $table := printf "hudi_table_up{job=%q,table=%q}" $labels.job $labels.table -}}
            {{- with printf "(hudi_exporter_web_info and on (job, instance) %s) or on () (last_over_time(hudi_exporter_web_info[5m]) and on (job, instance) last_over_time(%s[5m]))" $table $table | query -}}
            {{- $web := first . -}}
            {{- if not (printf "last_over_time(hudi_exporter_web_ui_enabled{job=%q,instance=%q}[5m]) == 0" $web.Labels.job $web.Labels.instance | query) -}}
            {{- $web.Labels.external_url }}/ui?table={{ $labels.table -}}
            {{- end -}}
            {{- end -}}
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiTableUnreadable

      - alert: HudiTableMissing
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="table_missing"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi table is gone.
          description: >-
            The .hoodie folder of {{ $labels.table }} is no longer there, so nothing can read or write the table.
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiTableMissing

      - alert: HudiIngestionStale
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="ingestion_stale"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi table is not getting new data.
          description: >-
            {{ $labels.table }} has had no commit for longer than is expected of it, so its writer may be dead or
            hung.
            {{- $fault := printf "hudi_table_finding_instant_info{job=%q,table=%q,finding=%q}" $labels.job $labels.table $labels.finding }}
            {{- with printf "%s or on () last_over_time(%s[5m])" $fault $fault | query }} The instant is {{ . | first | label "instant" }}.{{ end }}
            {{- $inputs := printf "max by (input) (last_over_time(hudi_input_waiting_commits{job=%q,table=%q}[5m]) or last_over_time(hudi_input_waiting_records{job=%q,table=%q}[5m]) or hudi_input_waiting_oldest_timestamp_seconds{job=%q,table=%q})" $labels.job $labels.table $labels.job $labels.table $labels.job $labels.table }}
            {{- range printf "%s > 0" $inputs | query | sortByLabel "input" }}
            {{- $input := . | label "input" }}
            {{- $wait := printf "round(time() - max(last_over_time(hudi_input_waiting_oldest_timestamp_seconds{job=%q,table=%q,input=%q}[5m]))) > 0" $labels.job $labels.table $input | query }}
            {{- $commits := printf "max(last_over_time(hudi_input_waiting_commits{job=%q,table=%q,input=%q}[5m])) > 0" $labels.job $labels.table $input | query }}
            {{- $records := printf "max(last_over_time(hudi_input_waiting_records{job=%q,table=%q,input=%q}[5m])) > 0" $labels.job $labels.table $input | query }}
            Waiting on {{ $input }}{{ range $wait }} for {{ .Value | humanizeDuration }}{{ end }}
            {{- range $commits }}: {{ printf "%.0f" .Value }} commit{{ if ne .Value 1.0 }}s{{ end }}{{ end }}
            {{- range $records }}{{ if $commits }},{{ else }}:{{ end }} {{ printf "%.0f" .Value }} record{{ if ne .Value 1.0 }}s{{ end }}{{ end }}.
            {{- else }}
            {{- with query $inputs | sortByLabel "input" }} Nothing waits on {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "input" }}{{ end }}.{{ end }}
            {{- end }}
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          instant: &instant >-
            {{- $fault := printf "hudi_table_finding_instant_info{job=%q,table=%q,finding=%q}" $labels.job $labels.table $labels.finding -}}
            {{- with printf "%s or on () last_over_time(%s[5m])" $fault $fault | query -}}
            {{- . | first | label "instant" -}}
            {{- end -}}
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiIngestionStale

      - alert: HudiPropertiesInvalid
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="properties_invalid"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi table's properties are missing or damaged.
          description: >-
            No reader or writer can open {{ $labels.table }} until its hoodie.properties is restored.
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiPropertiesInvalid

      - alert: HudiInstantCorrupt
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="instant_corrupt"}[5m])
          )
        for: 2m
        annotations:
          summary: A file on a Hudi table's timeline is empty or damaged.
          description: >-
            Jobs that read this file of {{ $labels.table }} can fail again and again. The link names it.
            {{- $fault := printf "hudi_table_finding_instant_info{job=%q,table=%q,finding=%q}" $labels.job $labels.table $labels.finding }}
            {{- with printf "%s or on () last_over_time(%s[5m])" $fault $fault | query }} The instant is {{ . | first | label "instant" }}.{{ end }}
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          instant: *instant
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiInstantCorrupt

      - alert: HudiMetadataCompactionStalled
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="metadata_compaction_stalled"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi table's metadata table is not being compacted.
          description: >-
            Lookups in {{ $labels.table }} slow down and archival stops. Up to table version 6, writes can fail at
            1000 deltacommits.
            {{- $fault := printf "hudi_table_finding_instant_info{job=%q,table=%q,finding=%q}" $labels.job $labels.table $labels.finding }}
            {{- with printf "%s or on () last_over_time(%s[5m])" $fault $fault | query }} The instant is {{ . | first | label "instant" }}.{{ end }}
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          instant: *instant
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiMetadataCompactionStalled

      - alert: HudiCompactionStuck
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="compaction_stuck"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi compaction was planned long ago and has not completed.
          description: >-
            Log files are piling up in {{ $labels.table }}, so queries slow down and archival stops. The link gives
            the plan's size, its last sign of life and the command that runs it.
            {{- $fault := printf "hudi_table_finding_instant_info{job=%q,table=%q,finding=%q}" $labels.job $labels.table $labels.finding }}
            {{- with printf "%s or on () last_over_time(%s[5m])" $fault $fault | query }} The instant is {{ . | first | label "instant" }}.{{ end }}
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          instant: *instant
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiCompactionStuck

      - alert: HudiWriteAbandoned
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="write_abandoned"}[5m])
          )
        for: 2m
        annotations:
          summary: A write to a Hudi table was left unfinished.
          description: >-
            Until it is rolled back, {{ $labels.table }} cannot be archived or cleaned past it. The link gives the
            command.
            {{- $fault := printf "hudi_table_finding_instant_info{job=%q,table=%q,finding=%q}" $labels.job $labels.table $labels.finding }}
            {{- with printf "%s or on () last_over_time(%s[5m])" $fault $fault | query }} The instant is {{ . | first | label "instant" }}.{{ end }}
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          instant: *instant
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiWriteAbandoned

      - alert: HudiRollbackStuck
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="rollback_stuck"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi rollback or restore has not completed.
          description: >-
            Writers of {{ $labels.table }} can fail until it does.
            {{- $fault := printf "hudi_table_finding_instant_info{job=%q,table=%q,finding=%q}" $labels.job $labels.table $labels.finding }}
            {{- with printf "%s or on () last_over_time(%s[5m])" $fault $fault | query }} The instant is {{ . | first | label "instant" }}.{{ end }}
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          instant: *instant
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiRollbackStuck

      - alert: HudiRetryLoop
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="retry_loop"}[5m])
          )
        for: 2m
        annotations:
          summary: A job on a Hudi table fails again and again.
          description: >-
            A writer or a table service of {{ $labels.table }} keeps being rolled back. The error is in that job's
            log.
            {{- $fault := printf "hudi_table_finding_instant_info{job=%q,table=%q,finding=%q}" $labels.job $labels.table $labels.finding }}
            {{- with printf "%s or on () last_over_time(%s[5m])" $fault $fault | query }} The instant is {{ . | first | label "instant" }}.{{ end }}
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          instant: *instant
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiRetryLoop

      - alert: HudiWriteErrors
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="write_errors"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi commit completed without some of its records.
          description: >-
            Records are missing from {{ $labels.table }} until its input is replayed.
            {{- $fault := printf "hudi_table_finding_instant_info{job=%q,table=%q,finding=%q}" $labels.job $labels.table $labels.finding }}
            {{- with printf "%s or on () last_over_time(%s[5m])" $fault $fault | query }} The instant is {{ . | first | label "instant" }}.{{ end }}
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          instant: *instant
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiWriteErrors

      - alert: HudiArchivalBlocked
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="archival_blocked"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi table's timeline is not being archived.
          description: >-
            Every reader and writer of {{ $labels.table }} slows down as its timeline grows. The link says what holds
            it.
            {{- $fault := printf "hudi_table_finding_instant_info{job=%q,table=%q,finding=%q}" $labels.job $labels.table $labels.finding }}
            {{- with printf "%s or on () last_over_time(%s[5m])" $fault $fault | query }} The instant is {{ . | first | label "instant" }}.{{ end }}
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          instant: *instant
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiArchivalBlocked

      - alert: HudiCompactionNotScheduled
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="compaction_not_scheduled"}[5m])
          )
        for: 2m
        annotations:
          summary: A merge-on-read Hudi table is not being compacted.
          description: >-
            Log files are piling up in {{ $labels.table }}, and no compaction is planned.
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiCompactionNotScheduled

      - alert: HudiClusteringStuck
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="clustering_stuck"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi clustering was planned long ago and has not completed.
          description: >-
            Updates to its file groups in {{ $labels.table }} can be rejected, and archival stops. The link gives the
            command that runs it.
            {{- $fault := printf "hudi_table_finding_instant_info{job=%q,table=%q,finding=%q}" $labels.job $labels.table $labels.finding }}
            {{- with printf "%s or on () last_over_time(%s[5m])" $fault $fault | query }} The instant is {{ . | first | label "instant" }}.{{ end }}
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          instant: *instant
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiClusteringStuck

      - alert: HudiCleanerBehind
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="cleaner_behind"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi table is not being cleaned.
          description: >-
            Old file versions are piling up in {{ $labels.table }}, and with them the storage bill.
            {{- $fault := printf "hudi_table_finding_instant_info{job=%q,table=%q,finding=%q}" $labels.job $labels.table $labels.finding }}
            {{- with printf "%s or on () last_over_time(%s[5m])" $fault $fault | query }} The instant is {{ . | first | label "instant" }}.{{ end }}
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          instant: *instant
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiCleanerBehind

      - alert: HudiSchemaBreakingChange
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="schema_breaking_change"}[5m])
          )
        for: 2m
        annotations:
          summary: A commit has broken a Hudi table's schema.
          description: >-
            A column of {{ $labels.table }} is gone or has changed so that queries can fail. The link names it.
            {{- $fault := printf "hudi_table_finding_instant_info{job=%q,table=%q,finding=%q}" $labels.job $labels.table $labels.finding }}
            {{- with printf "%s or on () last_over_time(%s[5m])" $fault $fault | query }} The instant is {{ . | first | label "instant" }}.{{ end }}
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          instant: *instant
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiSchemaBreakingChange

      - alert: HudiCommitsEmpty
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="commits_empty"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi table gets only empty commits.
          description: >-
            The writer of {{ $labels.table }} is alive, and has had no record to write for a long time.
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiCommitsEmpty

      - alert: HudiSavepointOld
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="savepoint_old"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi savepoint seems to have been forgotten.
          description: >-
            It keeps old files of {{ $labels.table }} from the cleaner, and can stop archival.
            {{- $fault := printf "hudi_table_finding_instant_info{job=%q,table=%q,finding=%q}" $labels.job $labels.table $labels.finding }}
            {{- with printf "%s or on () last_over_time(%s[5m])" $fault $fault | query }} The instant is {{ . | first | label "instant" }}.{{ end }}
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          instant: *instant
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiSavepointOld

      - alert: HudiClockSkew
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="clock_skew"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi table has an instant in the future.
          description: >-
            The writers of {{ $labels.table }} disagree about the time zone, or the exporter has it wrong, so ages can
            be hours off.
            {{- $fault := printf "hudi_table_finding_instant_info{job=%q,table=%q,finding=%q}" $labels.job $labels.table $labels.finding }}
            {{- with printf "%s or on () last_over_time(%s[5m])" $fault $fault | query }} The instant is {{ . | first | label "instant" }}.{{ end }}
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          instant: *instant
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiClockSkew

      - alert: HudiTableChanged
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="table_changed"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi table was upgraded, redefined or reset.
          description: >-
            Readers of {{ $labels.table }} may no longer work, or may have to start again. The link says what changed.
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiTableChanged

      - alert: HudiUpgradeStuck
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="upgrade_stuck"}[5m])
          )
        for: 2m
        annotations:
          summary: An upgrade of a Hudi table has stopped halfway.
          description: >-
            Readers of {{ $labels.table }} see only a part of its commits. Stop its writers, and open the link.
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiUpgradeStuck

      - alert: HudiIndexRemoved
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="index_removed"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi table has lost an index.
          description: >-
            A job has deleted a metadata partition of {{ $labels.table }}, so lookups are slower. The link names it.
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiIndexRemoved

      - alert: HudiInputLagging
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="input_lagging"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi table is behind its input.
          description: >-
            Input of {{ $labels.table }} has waited too long, or was deleted before it was read.
            {{- $inputs := printf "max by (input) (last_over_time(hudi_input_waiting_commits{job=%q,table=%q}[5m]) or last_over_time(hudi_input_waiting_records{job=%q,table=%q}[5m]) or hudi_input_waiting_oldest_timestamp_seconds{job=%q,table=%q})" $labels.job $labels.table $labels.job $labels.table $labels.job $labels.table }}
            {{- range printf "%s > 0" $inputs | query | sortByLabel "input" }}
            {{- $input := . | label "input" }}
            {{- $wait := printf "round(time() - max(last_over_time(hudi_input_waiting_oldest_timestamp_seconds{job=%q,table=%q,input=%q}[5m]))) > 0" $labels.job $labels.table $input | query }}
            {{- $commits := printf "max(last_over_time(hudi_input_waiting_commits{job=%q,table=%q,input=%q}[5m])) > 0" $labels.job $labels.table $input | query }}
            {{- $records := printf "max(last_over_time(hudi_input_waiting_records{job=%q,table=%q,input=%q}[5m])) > 0" $labels.job $labels.table $input | query }}
            Waiting on {{ $input }}{{ range $wait }} for {{ .Value | humanizeDuration }}{{ end }}
            {{- range $commits }}: {{ printf "%.0f" .Value }} commit{{ if ne .Value 1.0 }}s{{ end }}{{ end }}
            {{- range $records }}{{ if $commits }},{{ else }}:{{ end }} {{ printf "%.0f" .Value }} record{{ if ne .Value 1.0 }}s{{ end }}{{ end }}.
            {{- else }}
            {{- with query $inputs | sortByLabel "input" }} Nothing waits on {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "input" }}{{ end }}.{{ end }}
            {{- end }}
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiInputLagging

      - alert: HudiDeadlineMissed
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="deadline_missed"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi table has missed its deadline.
          description: >-
            A deadline of {{ $labels.table }} has passed, and no data has arrived since the one before.
            {{- $inputs := printf "max by (input) (last_over_time(hudi_input_waiting_commits{job=%q,table=%q}[5m]) or last_over_time(hudi_input_waiting_records{job=%q,table=%q}[5m]) or hudi_input_waiting_oldest_timestamp_seconds{job=%q,table=%q})" $labels.job $labels.table $labels.job $labels.table $labels.job $labels.table }}
            {{- range printf "%s > 0" $inputs | query | sortByLabel "input" }}
            {{- $input := . | label "input" }}
            {{- $wait := printf "round(time() - max(last_over_time(hudi_input_waiting_oldest_timestamp_seconds{job=%q,table=%q,input=%q}[5m]))) > 0" $labels.job $labels.table $input | query }}
            {{- $commits := printf "max(last_over_time(hudi_input_waiting_commits{job=%q,table=%q,input=%q}[5m])) > 0" $labels.job $labels.table $input | query }}
            {{- $records := printf "max(last_over_time(hudi_input_waiting_records{job=%q,table=%q,input=%q}[5m])) > 0" $labels.job $labels.table $input | query }}
            Waiting on {{ $input }}{{ range $wait }} for {{ .Value | humanizeDuration }}{{ end }}
            {{- range $commits }}: {{ printf "%.0f" .Value }} commit{{ if ne .Value 1.0 }}s{{ end }}{{ end }}
            {{- range $records }}{{ if $commits }},{{ else }}:{{ end }} {{ printf "%.0f" .Value }} record{{ if ne .Value 1.0 }}s{{ end }}{{ end }}.
            {{- else }}
            {{- with query $inputs | sortByLabel "input" }} Nothing waits on {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "input" }}{{ end }}.{{ end }}
            {{- end }}
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiDeadlineMissed

      - alert: HudiVolumeDropped
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_table_finding{finding="volume_dropped"}[5m])
          )
        for: 2m
        annotations:
          summary: A Hudi table gets far fewer records than usual.
          description: >-
            {{ $labels.table }} has had under a quarter of the records that it had in the same hours of each of the
            last two weeks.
            {{- $readers := printf "group by (reader) (last_over_time(hudi_table_finding_affects_info{job=%q,table=%q,finding=%q}[5m]))" $labels.job $labels.table $labels.finding | query | sortByLabel "reader" }}
            {{- with $readers }} It affects {{ range $i, $each := . }}{{ if $i }}, {{ end }}{{ $each | label "reader" }}{{ end }}{{ if ge (len .) 20 }} and perhaps more{{ end }}.{{ end }}
          url: *url
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiVolumeDropped

  - name: hudi-timeline-exporter-itself
    rules:
      # A target counts as an exporter if it was one within a day, or has the job name from the README.
      - alert: HudiExporterDown
        expr: |
          (
            (up == 0 and on (job, instance) last_over_time(hudi_exporter_build_info[1d]))
            or up{job="hudi-timeline-exporter"} == 0
          )
          or on () absent(hudi_exporter_build_info)
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: Prometheus gets no metrics from hudi-timeline-exporter.
          description: >-
            {{ if $labels.instance }}Scrapes of {{ $labels.instance }} fail{{ else }}No exporter is being
            scraped{{ end }}, so no Hudi alert can fire for its tables. Check the process, its log and Prometheus's
            targets.
          url: &fleet >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{- $web := . | sortByLabel "external_url" | first -}}
            {{- if not (printf "last_over_time(hudi_exporter_web_ui_enabled{job=%q,instance=%q}[1d]) == 0" $web.Labels.job $web.Labels.instance | query) -}}
            {{- $web.Labels.external_url }}/ui{{ end }}{{ else }}http://127.0.0.1:10834/ui{{ end }}
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiExporterDown

      # Ten tables, or all of a smaller source. It begins before their own alerts and ends after them, so that it can
      # inhibit them.
      - alert: HudiManyTablesUnreadable
        expr: |
          count by (job, source) (max by (job, source, table) (last_over_time(hudi_table_finding{finding="table_unreadable"}[10m]))) >= 10
          or
          count by (job, source) (max by (job, source, table) (last_over_time(hudi_table_finding{finding="table_unreadable"}[10m])))
            >= clamp_min(last_over_time(sum by (job, source) (hudi_exporter_tables)[5m:1m]), 2)
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: The exporter cannot read many Hudi tables of one source.
          description: >-
            {{ $value }} tables in {{ $labels.source }} cannot be read, so none of their problems is reported. The
            store may be down, or the credentials have expired.
          url: *fleet
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiManyTablesUnreadable

      # A table that was never found has no series to raise a finding on.
      - alert: HudiSourceUnreadable
        expr: |
          max without (instance, pod, node, kubernetes_pod_name, kubernetes_node, pod_template_hash, controller_revision_hash) (
            last_over_time(hudi_exporter_source_up[5m])
          ) == 0
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: The exporter cannot search a source for Hudi tables.
          description: >-
            Some tables in {{ $labels.source }} may not be watched. The exporter's log names the folder and the error.
          url: *fleet
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiSourceUnreadable

      # One shard may well have none, so the shards are added up.
      - alert: HudiNoTablesFound
        expr: |
          sum by (job, source) (hudi_exporter_tables) == 0
          unless min by (job, source) (hudi_exporter_source_up) == 0
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: A source holds no Hudi table.
          description: >-
            The exporter can list {{ $labels.source }} and finds no table in it, so nothing there is watched. Check
            its path, exclude and max_depth.
          url: *fleet
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiNoTablesFound

      # Some tables are up, yet none has been read for far longer than the settings allow. The wait starts again at a
      # reload, since the old settings may have allowed a longer gap. The first exception is for an exporter whose clock
      # is behind Prometheus's. The second is for polls that a request budget has slowed: they are late, but requests go
      # on without a pause.
      - alert: HudiPollsStopped
        expr: |
          (
            time() - max by (job, instance) (
              (hudi_table_last_poll_success_timestamp_seconds and hudi_table_up == 1)
              or hudi_exporter_config_last_reload_success_timestamp_seconds
            )
            > 2 * max by (job, instance) (hudi_exporter_poll_max_gap_seconds) + 600
          )
          and on (job, instance) hudi_table_up == 1
          unless on (job, instance) changes(hudi_table_last_poll_success_timestamp_seconds[10m]) > 0
          unless on (job, instance) (
            hudi_exporter_poll_lag_seconds > 0
            and on (job, instance)
            min_over_time(sum by (job, instance) (rate(hudi_exporter_storage_requests_total[10m]))[20m:1m]) > 0
          )
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: The exporter has stopped polling its tables.
          description: >-
            {{ $labels.instance }} answers scrapes, but has read no table for {{ $value | humanizeDuration }}. Its
            tables look up, and no new problem of theirs is reported. Save its log, and restart it.
          url: *fleet
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiPollsStopped

      - alert: HudiPollsFallingBehind
        expr: hudi_exporter_poll_lag_seconds > 300
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: The exporter cannot keep up with its tables.
          description: >-
            Polls of {{ $labels.instance }} start over 5 minutes late, so its metrics and alerts are late too.
          url: *fleet
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiPollsFallingBehind

      # One bug can affect many tables, and is not their owners' problem, so this is one alert without their labels.
      - alert: HudiRuleFailed
        expr: |
          count by (job, severity) (max by (job, severity, table) (last_over_time(hudi_table_finding{finding="rule_failed"}[5m])))
        for: 2m
        annotations:
          summary: A bug in the exporter keeps it from checking a table fully.
          description: >-
            A rule fails on {{ $value }} of the exporter's tables, so a problem there may go unreported. Their finding
            rule_failed names the rule and the error.
          url: *fleet
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiRuleFailed

      - alert: HudiAnnotationsFailing
        expr: |
          (
            sum without (result) (increase(hudi_exporter_annotations_total{result="failed"}[15m])) > 0
            unless sum without (result) (increase(hudi_exporter_annotations_total{result=~"posted|duplicate"}[15m])) > 0
          )
          or sum without (result) (increase(hudi_exporter_annotations_total{result="dropped"}[1h])) > 0
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: Hudi events do not reach Grafana.
          description: >-
            Grafana does not take the annotations of {{ $labels.instance }}. The exporter's log says why.
          url: *fleet
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiAnnotationsFailing

      # After a long stop of the exporter, old events wait for a moment although the receiver is well.
      - alert: HudiWebhookFailing
        expr: |
          time() - hudi_exporter_webhook_oldest_waiting_timestamp_seconds > 900
          or sum without (result) (increase(hudi_exporter_webhook_events_total{result=~"rejected|dropped"}[1h])) > 0
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: Hudi events do not reach a webhook.
          description: >-
            Events of {{ $labels.instance }} have waited over 15 minutes for the webhook {{ $labels.webhook }}, or were
            rejected or dropped in the last hour. The exporter's log says why.
          url: *fleet
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiWebhookFailing

      - alert: HudiNotificationsDown
        expr: hudi_exporter_notifications_up == 0
        for: 30m
        labels:
          severity: info
        annotations:
          summary: A source is polled without its S3 notifications.
          description: >-
            {{ $labels.instance }} cannot rely on the queue of {{ $labels.source }}, so it makes more requests and may
            see commits later. Its figures stay correct. Its log says why.
          url: *fleet
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiNotificationsDown

      - alert: HudiJournalFailing
        expr: hudi_exporter_journal_up == 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: The exporter cannot write its journal.
          description: >-
            The events and annotations of {{ $labels.instance }} stand still, while its metrics go on. Its disk may be
            full.
          url: *fleet
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiJournalFailing

      - alert: HudiConfigReloadFailed
        expr: hudi_exporter_config_last_reload_successful == 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: The exporter's new settings were refused.
          description: >-
            {{ $labels.instance }} runs on its old settings, and would not start again with the new ones. Its log
            gives the line.
          url: *fleet
          runbook_url: >-
            {{- with printf "hudi_exporter_web_info{job=%q} or on () last_over_time(hudi_exporter_web_info[1d])" $labels.job | query -}}
            {{ . | sortByLabel "external_url" | first | label "external_url" }}{{ else }}http://127.0.0.1:10834{{ end }}/runbooks/HudiConfigReloadFailed
