# What an alert says of a table's inputs and readers. Run with: promtool test rules alerts/*.test.yml
rule_files: [hudi.rules.yml]
evaluation_interval: 1m

tests:
  - name: a lagging table says as much as is known of each input that waits
    interval: 1m
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="input_lagging",severity="warning"}
        values: 1x10
      - series: hudi_input_waiting_commits{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.raw"}
        values: 5x10
      - series: hudi_input_waiting_records{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.raw"}
        values: 12000000x10
      - series: hudi_input_waiting_oldest_timestamp_seconds{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.raw"}
        values: -6600x10
      - series: hudi_input_waiting_commits{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.idle"}
        values: 0x10
      - series: hudi_input_waiting_records{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.idle"}
        values: 0x10
      - series: hudi_input_waiting_commits{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.one"}
        values: 1x10
      - series: hudi_input_waiting_records{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.one"}
        values: 1x10
      - series: hudi_input_waiting_oldest_timestamp_seconds{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.uncounted"}
        values: 60x10
      - series: hudi_input_waiting_records{job="hudi",instance="a:1",table="lake.orders",source="lake",input="clicks"}
        values: 70x10
      - series: hudi_input_waiting_oldest_timestamp_seconds{job="hudi",instance="a:1",table="lake.orders",source="lake",input="clicks"}
        values: 300x10
    alert_rule_test:
      - eval_time: 10m
        alertname: HudiInputLagging
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, finding: input_lagging, severity: warning}
            exp_annotations:
              summary: A Hudi table is behind its input.
              description: >-
                Input of lake.orders has waited too long, or was deleted before it was read. Waiting on clicks for 5m
                0s: 70 records. Waiting on lake.one: 1 commit, 1 record. Waiting on lake.raw for 2h 0m 0s: 5 commits,
                12000000 records. Waiting on lake.uncounted for 9m 0s.
              url: ""
              runbook_url: http://127.0.0.1:10834/runbooks/HudiInputLagging

  - name: so does a stale table, before the tables that it affects
    interval: 1m
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="ingestion_stale",severity="critical"}
        values: 1x10
      - series: hudi_input_waiting_commits{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.raw"}
        values: 5x10
      - series: hudi_input_waiting_records{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.raw"}
        values: 12000000x10
      - series: hudi_input_waiting_oldest_timestamp_seconds{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.raw"}
        values: -6600x10
      - series: hudi_input_waiting_commits{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.idle"}
        values: 0x10
      - series: hudi_input_waiting_records{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.idle"}
        values: 0x10
      - series: hudi_input_waiting_commits{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.one"}
        values: 1x10
      - series: hudi_input_waiting_records{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.one"}
        values: 1x10
      - series: hudi_input_waiting_oldest_timestamp_seconds{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.uncounted"}
        values: 60x10
      - series: hudi_input_waiting_records{job="hudi",instance="a:1",table="lake.orders",source="lake",input="clicks"}
        values: 70x10
      - series: hudi_input_waiting_oldest_timestamp_seconds{job="hudi",instance="a:1",table="lake.orders",source="lake",input="clicks"}
        values: 300x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="ingestion_stale",reader="lake.report"}
        values: 1x10
    alert_rule_test:
      - eval_time: 10m
        alertname: HudiIngestionStale
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, finding: ingestion_stale, severity: critical}
            exp_annotations:
              summary: A Hudi table is not getting new data.
              description: >-
                lake.orders has had no commit for longer than is expected of it, so its writer may be dead or hung.
                Waiting on clicks for 5m 0s: 70 records. Waiting on lake.one: 1 commit, 1 record. Waiting on lake.raw
                for 2h 0m 0s: 5 commits, 12000000 records. Waiting on lake.uncounted for 9m 0s. It affects lake.report.
              instant: ""
              url: ""
              runbook_url: http://127.0.0.1:10834/runbooks/HudiIngestionStale

  - name: a missed deadline says what waits too, since it suppresses input_lagging
    interval: 1m
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="deadline_missed",severity="critical"}
        values: 1x10
      - series: hudi_input_waiting_commits{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.raw"}
        values: 5x10
    alert_rule_test:
      - eval_time: 10m
        alertname: HudiDeadlineMissed
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, finding: deadline_missed, severity: critical}
            exp_annotations:
              summary: A Hudi table has missed its deadline.
              description: >-
                A deadline of lake.orders has passed, and no data has arrived since the one before. Waiting on lake.raw:
                5 commits.
              url: ""
              runbook_url: http://127.0.0.1:10834/runbooks/HudiDeadlineMissed

  - name: a stale table that has just caught up says that nothing waits
    interval: 1m
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="ingestion_stale",severity="critical"}
        values: 1x10
      - series: hudi_input_waiting_commits{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.raw"}
        values: 5x8 0 0
      - series: hudi_input_waiting_oldest_timestamp_seconds{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.raw"}
        values: 60x8 stale
      - series: hudi_input_waiting_records{job="hudi",instance="a:1",table="lake.orders",source="lake",input="clicks"}
        values: 0x10
    alert_rule_test:
      - eval_time: 10m
        alertname: HudiIngestionStale
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, finding: ingestion_stale, severity: critical}
            exp_annotations:
              summary: A Hudi table is not getting new data.
              description: >-
                lake.orders has had no commit for longer than is expected of it, so its writer may be dead or hung.
                Nothing waits on clicks, lake.raw.
              instant: ""
              url: ""
              runbook_url: http://127.0.0.1:10834/runbooks/HudiIngestionStale

  - name: replicas count once, and other tables, jobs and findings not at all
    interval: 1m
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="input_lagging",severity="warning"}
        values: 1x10
      - series: hudi_input_waiting_commits{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.raw"}
        values: 5x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="input_lagging",reader="lake.weekly"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="input_lagging",reader="lake.daily"}
        values: 1x10
      - series: hudi_table_finding{job="hudi",instance="b:1",table="lake.orders",source="lake",finding="input_lagging",severity="warning"}
        values: 1x10
      - series: hudi_input_waiting_commits{job="hudi",instance="b:1",table="lake.orders",source="lake",input="lake.raw"}
        values: 5x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="b:1",table="lake.orders",source="lake",finding="input_lagging",reader="lake.weekly"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="b:1",table="lake.orders",source="lake",finding="input_lagging",reader="lake.daily"}
        values: 1x10
      - series: hudi_input_waiting_commits{job="hudi",instance="a:1",table="lake.other",source="lake",input="lake.raw"}
        values: 9x10
      - series: hudi_input_waiting_commits{job="staging",instance="a:1",table="lake.orders",source="lake",input="lake.raw"}
        values: 9x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.other",source="lake",finding="input_lagging",reader="lake.x"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="staging",instance="a:1",table="lake.orders",source="lake",finding="input_lagging",reader="lake.y"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="retry_loop",reader="lake.z"}
        values: 1x10
    alert_rule_test:
      - eval_time: 10m
        alertname: HudiInputLagging
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, finding: input_lagging, severity: warning}
            exp_annotations:
              summary: A Hudi table is behind its input.
              description: >-
                Input of lake.orders has waited too long, or was deleted before it was read. Waiting on lake.raw: 5
                commits. It affects lake.daily, lake.weekly.
              url: ""
              runbook_url: http://127.0.0.1:10834/runbooks/HudiInputLagging

  - name: the text lasts through a restart of the exporter
    interval: 1m
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="input_lagging",severity="warning"}
        values: 1x7 stale
      - series: hudi_input_waiting_commits{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.raw"}
        values: 5x7 stale
      - series: hudi_input_waiting_records{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.raw"}
        values: 50x7 stale
      - series: hudi_input_waiting_oldest_timestamp_seconds{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.raw"}
        values: 0x7 stale
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="input_lagging",reader="lake.report"}
        values: 1x7 stale
    alert_rule_test:
      - eval_time: 10m
        alertname: HudiInputLagging
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, finding: input_lagging, severity: warning}
            exp_annotations:
              summary: A Hudi table is behind its input.
              description: >-
                Input of lake.orders has waited too long, or was deleted before it was read. Waiting on lake.raw for 10m
                0s: 5 commits, 50 records. It affects lake.report.
              url: ""
              runbook_url: http://127.0.0.1:10834/runbooks/HudiInputLagging

  - name: configured labels named input and reader stay on the alert, and out of its text
    interval: 1m
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",input="files",reader="bi",finding="input_lagging",severity="warning"}
        values: 1x10
      - series: hudi_input_waiting_commits{job="hudi",instance="a:1",table="lake.orders",source="lake",input="lake.raw",reader="bi"}
        values: 5x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",input="files",finding="input_lagging",reader="lake.report"}
        values: 1x10
    alert_rule_test:
      - eval_time: 10m
        alertname: HudiInputLagging
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, input: files, reader: bi, finding: input_lagging, severity: warning}
            exp_annotations:
              summary: A Hudi table is behind its input.
              description: >-
                Input of lake.orders has waited too long, or was deleted before it was read. Waiting on lake.raw: 5
                commits. It affects lake.report.
              url: ""
              runbook_url: http://127.0.0.1:10834/runbooks/HudiInputLagging

  - name: a name with quotes and braces stays text
    interval: 1m
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="input_lagging",severity="warning"}
        values: 1x10
      - series: hudi_input_waiting_commits{job="hudi",instance="a:1",table="lake.orders",source="lake",input="a\"}{{.}}%s\\b"}
        values: 5x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="input_lagging",reader="c\"{{.}}"}
        values: 1x10
    alert_rule_test:
      - eval_time: 10m
        alertname: HudiInputLagging
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, finding: input_lagging, severity: warning}
            exp_annotations:
              summary: A Hudi table is behind its input.
              description: >-
                Input of lake.orders has waited too long, or was deleted before it was read. Waiting on a"}{{.}}%s\b: 5
                commits. It affects c"{{.}}.
              url: ""
              runbook_url: http://127.0.0.1:10834/runbooks/HudiInputLagging

  - name: a list of 20 tables may be cut short
    interval: 1m
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",severity="critical"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r01"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r02"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r03"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r04"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r05"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r06"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r07"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r08"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r09"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r10"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r11"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r12"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r13"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r14"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r15"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r16"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r17"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r18"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r19"}
        values: 1x10
      - series: hudi_table_finding_affects_info{job="hudi",instance="a:1",table="lake.orders",source="lake",finding="table_missing",reader="r20"}
        values: 1x10
    alert_rule_test:
      - eval_time: 10m
        alertname: HudiTableMissing
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, finding: table_missing, severity: critical}
            exp_annotations:
              summary: A Hudi table is gone.
              description: >-
                The .hoodie folder of lake.orders is no longer there, so nothing can read or write the table. It affects
                r01, r02, r03, r04, r05, r06, r07, r08, r09, r10, r11, r12, r13, r14, r15, r16, r17, r18, r19, r20 and
                perhaps more.
              url: ""
              runbook_url: http://127.0.0.1:10834/runbooks/HudiTableMissing
