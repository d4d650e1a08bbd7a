# Run with: promtool test rules alerts/*.test.yml
rule_files: [hudi.rules.yml]
evaluation_interval: 1m

tests:
  - name: table_unreadable is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="table_unreadable",severity="warning"}
        values: _x5 1x15 stale
      - &table {series: 'hudi_table_up{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales"}', values: 1x30}
      - &web {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x30}
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiTableUnreadable, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiTableUnreadable
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: table_unreadable, severity: warning}
            exp_annotations:
              summary: The exporter cannot read a Hudi table.
              description: >-
                No other problem of lake.orders is reported until it can be read again. The link gives the store's
                error.
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiTableUnreadable
      - {eval_time: 26m, alertname: HudiTableUnreadable, exp_alerts: []}

  - name: table_missing is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="table_missing",severity="info"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiTableMissing, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiTableMissing
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: table_missing, severity: info}
            exp_annotations:
              summary: A Hudi table is gone.
              description: >-
                The .hoodie folder of lake.orders is no longer there, so nothing can read or write the table.
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiTableMissing
      - {eval_time: 26m, alertname: HudiTableMissing, exp_alerts: []}

  - name: ingestion_stale is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="ingestion_stale",severity="warning"}
        values: _x5 1x15 stale
      - series: hudi_table_finding_instant_info{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="ingestion_stale",instant="20260307101500000"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiIngestionStale, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiIngestionStale
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: ingestion_stale, severity: warning}
            exp_annotations:
              summary: A Hudi table is not getting new data.
              description: >-
                lake.orders has had no commit for longer than is expected of it, so its writer may be dead or hung.
                The instant is 20260307101500000.
              instant: "20260307101500000"
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiIngestionStale
      - {eval_time: 26m, alertname: HudiIngestionStale, exp_alerts: []}

  - name: properties_invalid is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="properties_invalid",severity="critical"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiPropertiesInvalid, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiPropertiesInvalid
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: properties_invalid, severity: critical}
            exp_annotations:
              summary: A Hudi table's properties are missing or damaged.
              description: >-
                No reader or writer can open lake.orders until its hoodie.properties is restored.
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiPropertiesInvalid
      - {eval_time: 26m, alertname: HudiPropertiesInvalid, exp_alerts: []}

  - name: instant_corrupt is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="instant_corrupt",severity="warning"}
        values: _x5 1x15 stale
      - series: hudi_table_finding_instant_info{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="instant_corrupt",instant="20260307101500000"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiInstantCorrupt, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiInstantCorrupt
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: instant_corrupt, severity: warning}
            exp_annotations:
              summary: A file on a Hudi table's timeline is empty or damaged.
              description: >-
                Jobs that read this file of lake.orders can fail again and again. The link names it. The instant is
                20260307101500000.
              instant: "20260307101500000"
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiInstantCorrupt
      - {eval_time: 26m, alertname: HudiInstantCorrupt, exp_alerts: []}

  - name: metadata_compaction_stalled is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="metadata_compaction_stalled",severity="warning"}
        values: _x5 1x15 stale
      - series: hudi_table_finding_instant_info{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="metadata_compaction_stalled",instant="20260307101500000"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiMetadataCompactionStalled, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiMetadataCompactionStalled
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: metadata_compaction_stalled, severity: warning}
            exp_annotations:
              summary: A Hudi table's metadata table is not being compacted.
              description: >-
                Lookups in lake.orders slow down and archival stops. Up to table version 6, writes can fail at 1000
                deltacommits. The instant is 20260307101500000.
              instant: "20260307101500000"
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiMetadataCompactionStalled
      - {eval_time: 26m, alertname: HudiMetadataCompactionStalled, exp_alerts: []}

  - name: compaction_stuck is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="compaction_stuck",severity="warning"}
        values: _x5 1x15 stale
      - series: hudi_table_finding_instant_info{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="compaction_stuck",instant="20260307101500000"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiCompactionStuck, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiCompactionStuck
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: compaction_stuck, severity: warning}
            exp_annotations:
              summary: A Hudi compaction was planned long ago and has not completed.
              description: >-
                Log files are piling up in lake.orders, so queries slow down and archival stops. The link gives the
                plan's size, its last sign of life and the command that runs it. The instant is 20260307101500000.
              instant: "20260307101500000"
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiCompactionStuck
      - {eval_time: 26m, alertname: HudiCompactionStuck, exp_alerts: []}

  - name: write_abandoned is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="write_abandoned",severity="warning"}
        values: _x5 1x15 stale
      - series: hudi_table_finding_instant_info{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="write_abandoned",instant="20260307101500000"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiWriteAbandoned, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiWriteAbandoned
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: write_abandoned, severity: warning}
            exp_annotations:
              summary: A write to a Hudi table was left unfinished.
              description: >-
                Until it is rolled back, lake.orders cannot be archived or cleaned past it. The link gives the
                command. The instant is 20260307101500000.
              instant: "20260307101500000"
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiWriteAbandoned
      - {eval_time: 26m, alertname: HudiWriteAbandoned, exp_alerts: []}

  - name: rollback_stuck is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="rollback_stuck",severity="warning"}
        values: _x5 1x15 stale
      - series: hudi_table_finding_instant_info{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="rollback_stuck",instant="20260307101500000"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiRollbackStuck, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiRollbackStuck
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: rollback_stuck, severity: warning}
            exp_annotations:
              summary: A Hudi rollback or restore has not completed.
              description: >-
                Writers of lake.orders can fail until it does. The instant is 20260307101500000.
              instant: "20260307101500000"
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiRollbackStuck
      - {eval_time: 26m, alertname: HudiRollbackStuck, exp_alerts: []}

  - name: retry_loop is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="retry_loop",severity="warning"}
        values: _x5 1x15 stale
      - series: hudi_table_finding_instant_info{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="retry_loop",instant="20260307101500000"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiRetryLoop, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiRetryLoop
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: retry_loop, severity: warning}
            exp_annotations:
              summary: A job on a Hudi table fails again and again.
              description: >-
                A writer or a table service of lake.orders keeps being rolled back. The error is in that job's log.
                The instant is 20260307101500000.
              instant: "20260307101500000"
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiRetryLoop
      - {eval_time: 26m, alertname: HudiRetryLoop, exp_alerts: []}

  - name: write_errors is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="write_errors",severity="warning"}
        values: _x5 1x15 stale
      - series: hudi_table_finding_instant_info{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="write_errors",instant="20260307101500000"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiWriteErrors, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiWriteErrors
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: write_errors, severity: warning}
            exp_annotations:
              summary: A Hudi commit completed without some of its records.
              description: >-
                Records are missing from lake.orders until its input is replayed. The instant is 20260307101500000.
              instant: "20260307101500000"
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiWriteErrors
      - {eval_time: 26m, alertname: HudiWriteErrors, exp_alerts: []}

  - name: archival_blocked is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="archival_blocked",severity="warning"}
        values: _x5 1x15 stale
      - series: hudi_table_finding_instant_info{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="archival_blocked",instant="20260307101500000"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiArchivalBlocked, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiArchivalBlocked
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: archival_blocked, severity: warning}
            exp_annotations:
              summary: A Hudi table's timeline is not being archived.
              description: >-
                Every reader and writer of lake.orders slows down as its timeline grows. The link says what holds it.
                The instant is 20260307101500000.
              instant: "20260307101500000"
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiArchivalBlocked
      - {eval_time: 26m, alertname: HudiArchivalBlocked, exp_alerts: []}

  - name: compaction_not_scheduled is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="compaction_not_scheduled",severity="warning"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiCompactionNotScheduled, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiCompactionNotScheduled
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: compaction_not_scheduled, severity: warning}
            exp_annotations:
              summary: A merge-on-read Hudi table is not being compacted.
              description: >-
                Log files are piling up in lake.orders, and no compaction is planned.
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiCompactionNotScheduled
      - {eval_time: 26m, alertname: HudiCompactionNotScheduled, exp_alerts: []}

  - name: clustering_stuck is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="clustering_stuck",severity="warning"}
        values: _x5 1x15 stale
      - series: hudi_table_finding_instant_info{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="clustering_stuck",instant="20260307101500000"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiClusteringStuck, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiClusteringStuck
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: clustering_stuck, severity: warning}
            exp_annotations:
              summary: A Hudi clustering was planned long ago and has not completed.
              description: >-
                Updates to its file groups in lake.orders can be rejected, and archival stops. The link gives the
                command that runs it. The instant is 20260307101500000.
              instant: "20260307101500000"
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiClusteringStuck
      - {eval_time: 26m, alertname: HudiClusteringStuck, exp_alerts: []}

  - name: cleaner_behind is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="cleaner_behind",severity="warning"}
        values: _x5 1x15 stale
      - series: hudi_table_finding_instant_info{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="cleaner_behind",instant="20260307101500000"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiCleanerBehind, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiCleanerBehind
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: cleaner_behind, severity: warning}
            exp_annotations:
              summary: A Hudi table is not being cleaned.
              description: >-
                Old file versions are piling up in lake.orders, and with them the storage bill. The instant is
                20260307101500000.
              instant: "20260307101500000"
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiCleanerBehind
      - {eval_time: 26m, alertname: HudiCleanerBehind, exp_alerts: []}

  - name: schema_breaking_change is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="schema_breaking_change",severity="warning"}
        values: _x5 1x15 stale
      - series: hudi_table_finding_instant_info{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="schema_breaking_change",instant="20260307101500000"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiSchemaBreakingChange, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiSchemaBreakingChange
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: schema_breaking_change, severity: warning}
            exp_annotations:
              summary: A commit has broken a Hudi table's schema.
              description: >-
                A column of lake.orders is gone or has changed so that queries can fail. The link names it. The
                instant is 20260307101500000.
              instant: "20260307101500000"
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiSchemaBreakingChange
      - {eval_time: 26m, alertname: HudiSchemaBreakingChange, exp_alerts: []}

  - name: commits_empty is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="commits_empty",severity="info"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiCommitsEmpty, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiCommitsEmpty
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: commits_empty, severity: info}
            exp_annotations:
              summary: A Hudi table gets only empty commits.
              description: >-
                The writer of lake.orders is alive, and has had no record to write for a long time.
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiCommitsEmpty
      - {eval_time: 26m, alertname: HudiCommitsEmpty, exp_alerts: []}

  - name: savepoint_old is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="savepoint_old",severity="info"}
        values: _x5 1x15 stale
      - series: hudi_table_finding_instant_info{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="savepoint_old",instant="20260307101500000"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiSavepointOld, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiSavepointOld
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: savepoint_old, severity: info}
            exp_annotations:
              summary: A Hudi savepoint seems to have been forgotten.
              description: >-
                It keeps old files of lake.orders from the cleaner, and can stop archival. The instant is
                20260307101500000.
              instant: "20260307101500000"
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiSavepointOld
      - {eval_time: 26m, alertname: HudiSavepointOld, exp_alerts: []}

  - name: clock_skew is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="clock_skew",severity="info"}
        values: _x5 1x15 stale
      - series: hudi_table_finding_instant_info{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="clock_skew",instant="20260307101500000"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiClockSkew, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiClockSkew
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: clock_skew, severity: info}
            exp_annotations:
              summary: A Hudi table has an instant in the future.
              description: >-
                The writers of lake.orders disagree about the time zone, or the exporter has it wrong, so ages can be
                hours off. The instant is 20260307101500000.
              instant: "20260307101500000"
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiClockSkew
      - {eval_time: 26m, alertname: HudiClockSkew, exp_alerts: []}

  - name: table_changed is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="table_changed",severity="info"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiTableChanged, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiTableChanged
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: table_changed, severity: info}
            exp_annotations:
              summary: A Hudi table was upgraded, redefined or reset.
              description: >-
                Readers of lake.orders may no longer work, or may have to start again. The link says what changed.
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiTableChanged
      - {eval_time: 26m, alertname: HudiTableChanged, exp_alerts: []}

  - name: upgrade_stuck is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="upgrade_stuck",severity="critical"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiUpgradeStuck, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiUpgradeStuck
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: upgrade_stuck, severity: critical}
            exp_annotations:
              summary: An upgrade of a Hudi table has stopped halfway.
              description: >-
                Readers of lake.orders see only a part of its commits. Stop its writers, and open the link.
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiUpgradeStuck
      - {eval_time: 26m, alertname: HudiUpgradeStuck, exp_alerts: []}

  - name: index_removed is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="index_removed",severity="warning"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiIndexRemoved, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiIndexRemoved
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: index_removed, severity: warning}
            exp_annotations:
              summary: A Hudi table has lost an index.
              description: >-
                A job has deleted a metadata partition of lake.orders, so lookups are slower. The link names it.
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiIndexRemoved
      - {eval_time: 26m, alertname: HudiIndexRemoved, exp_alerts: []}

  - name: input_lagging is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="input_lagging",severity="warning"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiInputLagging, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiInputLagging
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: input_lagging, severity: warning}
            exp_annotations:
              summary: A Hudi table is behind its input.
              description: >-
                Input of lake.orders has waited too long, or was deleted before it was read.
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiInputLagging
      - {eval_time: 26m, alertname: HudiInputLagging, exp_alerts: []}

  - name: deadline_missed is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="deadline_missed",severity="critical"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiDeadlineMissed, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiDeadlineMissed
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: deadline_missed, severity: critical}
            exp_annotations:
              summary: A Hudi table has missed its deadline.
              description: >-
                A deadline of lake.orders has passed, and no data has arrived since the one before.
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiDeadlineMissed
      - {eval_time: 26m, alertname: HudiDeadlineMissed, exp_alerts: []}

  - name: volume_dropped is quiet, fires with its text, and recovers
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",source="lake",team="sales",finding="volume_dropped",severity="info"}
        values: _x5 1x15 stale
      - *table
      - *web
    interval: 1m
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiVolumeDropped, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiVolumeDropped
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: volume_dropped, severity: info}
            exp_annotations:
              summary: A Hudi table gets far fewer records than usual.
              description: >-
                lake.orders has had under a quarter of the records that it had in the same hours of each of the
                last two weeks.
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiVolumeDropped
      - {eval_time: 26m, alertname: HudiVolumeDropped, exp_alerts: []}
