# Run with: promtool test rules alerts/*.test.yml
rule_files: [hudi.rules.yml]
evaluation_interval: 1m

tests:
  - name: an alert links to the exporter of its own table, and lookalikes raise nothing
    interval: 1m
    input_series:
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",finding="compaction_stuck",severity="warning"}', values: 1x30}
      - {series: 'hudi_table_up{job="hudi",instance="a:1",table="lake.orders"}', values: 0x30}
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x120}
      - {series: 'hudi_exporter_web_info{job="another",instance="0:1",external_url="https://another.example.com"}', values: 1x30}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",table="lake.dropped",finding="table_missing",severity="info"}', values: 1x30}
      - {series: 'hudi_instant_pending_oldest_age_seconds{job="hudi",instance="a:1",table="lake.nightly",action="compaction"}', values: 50000+60x30}
    alert_rule_test:
      - eval_time: 23m
        alertname: HudiCompactionStuck
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, finding: compaction_stuck, severity: warning}
            exp_annotations:
              summary: A Hudi compaction was planned long ago and has not completed.
              description: >-
                Log files are piling up in lake.orders, so queries slow down and archival stops. The link gives the
                plan's size, its last sign of life and the command that runs it.
              instant: ""
              url: https://hudi.example.com/ui?table=lake.orders
              runbook_url: https://hudi.example.com/runbooks/HudiCompactionStuck
      - {eval_time: 23m, alertname: HudiTableUnreadable, exp_alerts: []}

  - name: an exporter without its page gets no link to it, and keeps its runbooks
    interval: 1m
    input_series:
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",table="lake.a",finding="table_missing",severity="critical"}', values: 1x40}
      - {series: 'hudi_table_finding{job="hudi",instance="b:1",table="lake.b",finding="table_missing",severity="critical"}', values: 1x40}
      - {series: 'hudi_table_up{job="hudi",instance="a:1",table="lake.a"}', values: 0x40}
      - {series: 'hudi_table_up{job="hudi",instance="b:1",table="lake.b"}', values: 0x40}
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="http://a:1"}', values: 1x40}
      - {series: 'hudi_exporter_web_info{job="hudi",instance="b:1",external_url="http://b:1"}', values: 1x40}
      - {series: 'hudi_exporter_web_ui_enabled{job="hudi",instance="a:1"}', values: 0x40}
      - {series: 'hudi_exporter_web_ui_enabled{job="hudi",instance="b:1"}', values: 1x40}
      - {series: 'hudi_exporter_source_up{job="hudi",instance="a:1",source="lake"}', values: 0x40}
    alert_rule_test:
      - eval_time: 10m
        alertname: HudiTableMissing
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.a, finding: table_missing, severity: critical}
            exp_annotations:
              summary: A Hudi table is gone.
              description: The .hoodie folder of lake.a is no longer there, so nothing can read or write the table.
              url: ""
              runbook_url: http://a:1/runbooks/HudiTableMissing
          - exp_labels: {job: hudi, table: lake.b, finding: table_missing, severity: critical}
            exp_annotations:
              summary: A Hudi table is gone.
              description: The .hoodie folder of lake.b is no longer there, so nothing can read or write the table.
              url: http://b:1/ui?table=lake.b
              runbook_url: http://a:1/runbooks/HudiTableMissing
      - eval_time: 30m
        alertname: HudiSourceUnreadable
        exp_alerts:
          - exp_labels: {job: hudi, source: lake, severity: warning}
            exp_annotations:
              summary: The exporter cannot search a source for Hudi tables.
              description: Some tables in lake may not be watched. The exporter's log names the folder and the error.
              url: ""
              runbook_url: http://a:1/runbooks/HudiSourceUnreadable

  - name: a restart in a new pod leaves one alert and no gap
    interval: 1m
    input_series:
      - series: hudi_table_finding{job="hudi",instance="a:1",pod="a",table="lake.orders",source="lake",team="sales",finding="compaction_stuck",severity="warning"}
        values: 1x10 stale
      - series: hudi_table_finding_instant_info{job="hudi",instance="a:1",pod="a",table="lake.orders",finding="compaction_stuck",instant="20260307101500000"}
        values: 1x10 stale
      - series: hudi_table_up{job="hudi",instance="a:1",pod="a",table="lake.orders"}
        values: 1x10 stale
      - series: hudi_exporter_web_info{job="hudi",instance="a:1",pod="a",external_url="https://hudi.example.com"}
        values: 1x10 stale
      - series: hudi_table_finding{job="hudi",instance="b:1",pod="b",table="lake.orders",source="lake",team="sales",finding="compaction_stuck",severity="warning"}
        values: _x13 1x10
      - series: hudi_table_finding_instant_info{job="hudi",instance="b:1",pod="b",table="lake.orders",finding="compaction_stuck",instant="20260307111500000"}
        values: _x13 1x10
      - series: hudi_table_up{job="hudi",instance="b:1",pod="b",table="lake.orders"}
        values: _x13 1x10
      - series: hudi_exporter_web_info{job="hudi",instance="b:1",pod="b",external_url="http://b:1"}
        values: _x13 1x10
    alert_rule_test:
      - eval_time: 12m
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
      - eval_time: 14m
        alertname: HudiCompactionStuck
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: compaction_stuck, severity: warning}
            exp_annotations:
              summary: A Hudi compaction was planned long ago and has not completed.
              description: >-
                Log files are piling up in lake.orders, so queries slow down and archival stops. The link gives the
                plan's size, its last sign of life and the command that runs it. The instant is 20260307111500000.
              instant: "20260307111500000"
              url: http://b:1/ui?table=lake.orders
              runbook_url: http://b:1/runbooks/HudiCompactionStuck
      - eval_time: 20m
        alertname: HudiCompactionStuck
        exp_alerts:
          - exp_labels: {job: hudi, table: lake.orders, source: lake, team: sales, finding: compaction_stuck, severity: warning}
            exp_annotations:
              summary: A Hudi compaction was planned long ago and has not completed.
              description: >-
                Log files are piling up in lake.orders, so queries slow down and archival stops. The link gives the
                plan's size, its last sign of life and the command that runs it. The instant is 20260307111500000.
              instant: "20260307111500000"
              url: http://b:1/ui?table=lake.orders
              runbook_url: http://b:1/runbooks/HudiCompactionStuck

  - name: a rise in severity leaves no gap
    interval: 1m
    input_series:
      - series: hudi_table_finding{table="lake.orders",finding="compaction_stuck",severity="warning"}
        values: 1x9 stale
      - series: hudi_table_finding{table="lake.orders",finding="compaction_stuck",severity="critical"}
        values: _x10 1x20
    promql_expr_test:
      - expr: count by (severity) (ALERTS{alertname="HudiCompactionStuck",alertstate="firing"})
        eval_time: 11m
        exp_samples: [{labels: '{severity="warning"}', value: 1}]
      - expr: count by (severity) (ALERTS{alertname="HudiCompactionStuck",alertstate="firing"})
        eval_time: 16m
        exp_samples: [{labels: '{severity="critical"}', value: 1}]

  - name: ten unreadable tables are one alert, and nine of many are not
    interval: 1m
    input_series:
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x120}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="lake",table="lake.t0",finding="table_unreadable",severity="warning"}', values: _x5 1x10 stale}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="lake",table="lake.t1",finding="table_unreadable",severity="warning"}', values: _x5 1x10 stale}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="lake",table="lake.t2",finding="table_unreadable",severity="warning"}', values: _x5 1x10 stale}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="lake",table="lake.t3",finding="table_unreadable",severity="warning"}', values: _x5 1x10 stale}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="lake",table="lake.t4",finding="table_unreadable",severity="warning"}', values: _x5 1x10 stale}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="lake",table="lake.t5",finding="table_unreadable",severity="warning"}', values: _x5 1x10 stale}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="lake",table="lake.t6",finding="table_unreadable",severity="warning"}', values: _x5 1x10 stale}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="lake",table="lake.t7",finding="table_unreadable",severity="warning"}', values: _x5 1x10 stale}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="lake",table="lake.t8",finding="table_unreadable",severity="warning"}', values: _x5 1x10 stale}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="lake",table="lake.t9",finding="table_unreadable",severity="warning"}', values: _x5 1x10 stale}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="other",table="other.t0",finding="table_unreadable",severity="warning"}', values: 1x30}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="other",table="other.t1",finding="table_unreadable",severity="warning"}', values: 1x30}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="other",table="other.t2",finding="table_unreadable",severity="warning"}', values: 1x30}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="other",table="other.t3",finding="table_unreadable",severity="warning"}', values: 1x30}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="other",table="other.t4",finding="table_unreadable",severity="warning"}', values: 1x30}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="other",table="other.t5",finding="table_unreadable",severity="warning"}', values: 1x30}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="other",table="other.t6",finding="table_unreadable",severity="warning"}', values: 1x30}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="other",table="other.t7",finding="table_unreadable",severity="warning"}', values: 1x30}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="other",table="other.t8",finding="table_unreadable",severity="warning"}', values: 1x30}
      - {series: 'hudi_exporter_tables{job="hudi",instance="a:1",source="lake"}', values: 800x30}
      - {series: 'hudi_exporter_tables{job="hudi",instance="a:1",source="other"}', values: 800x30}
    alert_rule_test:
      - {eval_time: 5m, alertname: HudiManyTablesUnreadable, exp_alerts: []}
      - eval_time: 6m
        alertname: HudiManyTablesUnreadable
        exp_alerts:
          - exp_labels: {job: hudi, source: lake, severity: critical}
            exp_annotations:
              summary: The exporter cannot read many Hudi tables of one source.
              description: >-
                10 tables in lake cannot be read, so none of their problems is reported. The store may be down, or the
                credentials have expired.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiManyTablesUnreadable
      - {eval_time: 27m, alertname: HudiManyTablesUnreadable, exp_alerts: []}
    promql_expr_test:
      # It outlasts the alerts that it inhibits.
      - expr: count by (alertname) (ALERTS{source="lake",alertstate="firing"})
        eval_time: 22m
        exp_samples: [{labels: '{alertname="HudiManyTablesUnreadable"}', value: 1}]

  - name: all tables of a small source are one alert, and a source of one table is not
    interval: 1m
    input_series:
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x120}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="lake",table="lake.t0",finding="table_unreadable",severity="warning"}', values: _x5 1x10 stale}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="lake",table="lake.t1",finding="table_unreadable",severity="warning"}', values: _x5 1x10 stale}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="lake",table="lake.t2",finding="table_unreadable",severity="warning"}', values: _x5 1x10 stale}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",source="single",table="single.t0",finding="table_unreadable",severity="warning"}', values: 1x30}
      - {series: 'hudi_exporter_tables{job="hudi",instance="a:1",source="lake"}', values: 3x30}
      - {series: 'hudi_exporter_tables{job="hudi",instance="a:1",source="single"}', values: 1x30}
    alert_rule_test:
      - {eval_time: 5m, alertname: HudiManyTablesUnreadable, exp_alerts: []}
      - eval_time: 6m
        alertname: HudiManyTablesUnreadable
        exp_alerts:
          - exp_labels: {job: hudi, source: lake, severity: critical}
            exp_annotations:
              summary: The exporter cannot read many Hudi tables of one source.
              description: >-
                3 tables in lake cannot be read, so none of their problems is reported. The store may be down, or the
                credentials have expired.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiManyTablesUnreadable
      - {eval_time: 27m, alertname: HudiManyTablesUnreadable, exp_alerts: []}

  - name: one failed search is quiet, and a source that stays unsearchable fires and recovers
    interval: 1m
    input_series:
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x120}
      - {series: 'hudi_exporter_source_up{job="hudi",instance="a:1",source="lake"}', values: 0x39 1x10}
      - {series: 'hudi_exporter_source_up{job="hudi",instance="a:1",source="blip"}', values: 1x14 0x14 1x20}
    alert_rule_test:
      - {eval_time: 29m, alertname: HudiSourceUnreadable, exp_alerts: []}
      - eval_time: 30m
        alertname: HudiSourceUnreadable
        exp_alerts:
          - exp_labels: {job: hudi, source: lake, severity: warning}
            exp_annotations:
              summary: The exporter cannot search a source for Hudi tables.
              description: >-
                Some tables in lake may not be watched. The exporter's log names the folder and the error.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiSourceUnreadable
      - {eval_time: 45m, alertname: HudiSourceUnreadable, exp_alerts: []}

  - name: an empty source fires, unlike an empty shard or a source that cannot be searched
    interval: 1m
    input_series:
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x120}
      - {series: 'hudi_exporter_tables{job="hudi",instance="a:1",source="lake"}', values: 0x39 1x10}
      - {series: 'hudi_exporter_tables{job="hudi",instance="a:1",source="sharded"}', values: 0x50}
      - {series: 'hudi_exporter_tables{job="hudi",instance="b:1",source="sharded"}', values: 4x50}
      - {series: 'hudi_exporter_tables{job="hudi",instance="a:1",source="down"}', values: 0x50}
      - {series: 'hudi_exporter_source_up{job="hudi",instance="a:1",source="down"}', values: 0x50}
    alert_rule_test:
      - {eval_time: 29m, alertname: HudiNoTablesFound, exp_alerts: []}
      - eval_time: 30m
        alertname: HudiNoTablesFound
        exp_alerts:
          - exp_labels: {job: hudi, source: lake, severity: warning}
            exp_annotations:
              summary: A source holds no Hudi table.
              description: >-
                The exporter can list lake and finds no table in it, so nothing there is watched. Check its path,
                exclude and max_depth.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiNoTablesFound
      - {eval_time: 41m, alertname: HudiNoTablesFound, exp_alerts: []}

  - name: polls that stop fire for their own shard, and recover
    interval: 1m
    input_series:
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x120}
      - {series: 'hudi_table_last_poll_success_timestamp_seconds{job="hudi",instance="a:1",source="lake",table="lake.orders"}', values: 0+60x10 600x39 3060+60x20}
      - {series: 'hudi_table_up{job="hudi",instance="a:1",source="lake",table="lake.orders"}', values: 1x120}
      - {series: 'hudi_exporter_poll_max_gap_seconds{job="hudi",instance="a:1"}', values: 360x120}
      - {series: 'hudi_exporter_config_last_reload_success_timestamp_seconds{job="hudi",instance="a:1"}', values: 0x120}
      - {series: 'hudi_table_last_poll_success_timestamp_seconds{job="hudi",instance="b:1",source="lake",table="lake.orders"}', values: 0+60x120}
      - {series: 'hudi_table_up{job="hudi",instance="b:1",source="lake",table="lake.orders"}', values: 1x120}
      - {series: 'hudi_exporter_poll_max_gap_seconds{job="hudi",instance="b:1"}', values: 360x120}
      - {series: 'hudi_exporter_config_last_reload_success_timestamp_seconds{job="hudi",instance="b:1"}', values: 0x120}
    alert_rule_test:
      - {eval_time: 37m, alertname: HudiPollsStopped, exp_alerts: []}
      - eval_time: 38m
        alertname: HudiPollsStopped
        exp_alerts:
          - exp_labels: {job: hudi, instance: "a:1", severity: critical}
            exp_annotations:
              summary: The exporter has stopped polling its tables.
              description: >-
                a:1 answers scrapes, but has read no table for 28m 0s. Its tables look up, and no new problem of theirs
                is reported. Save its log, and restart it.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiPollsStopped
      - {eval_time: 51m, alertname: HudiPollsStopped, exp_alerts: []}

  - name: polls that stop fire although they are late and searches for tables go on
    interval: 1m
    input_series:
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x120}
      - {series: 'hudi_table_last_poll_success_timestamp_seconds{job="hudi",instance="a:1",source="lake",table="lake.orders"}', values: 0x120}
      - {series: 'hudi_table_up{job="hudi",instance="a:1",source="lake",table="lake.orders"}', values: 1x120}
      - {series: 'hudi_exporter_poll_max_gap_seconds{job="hudi",instance="a:1"}', values: 360x120}
      - {series: 'hudi_exporter_config_last_reload_success_timestamp_seconds{job="hudi",instance="a:1"}', values: 0x120}
      - {series: 'hudi_exporter_poll_lag_seconds{job="hudi",instance="a:1"}', values: 0+60x120}
      - {series: 'hudi_exporter_storage_requests_total{job="hudi",instance="a:1",source="lake",operation="list"}', values: 10x14 20x14 30x14 40x14 50x14}
    alert_rule_test:
      - eval_time: 40m
        alertname: HudiPollsStopped
        exp_alerts:
          - exp_labels: {job: hudi, instance: "a:1", severity: critical}
            exp_annotations:
              summary: The exporter has stopped polling its tables.
              description: >-
                a:1 answers scrapes, but has read no table for 40m 0s. Its tables look up, and no new problem of theirs
                is reported. Save its log, and restart it.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiPollsStopped
      - eval_time: 47m
        alertname: HudiPollsStopped
        exp_alerts:
          - exp_labels: {job: hudi, instance: "a:1", severity: critical}
            exp_annotations:
              summary: The exporter has stopped polling its tables.
              description: >-
                a:1 answers scrapes, but has read no table for 47m 0s. Its tables look up, and no new problem of theirs
                is reported. Save its log, and restart it.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiPollsStopped

  - name: what only looks like stopped polls is quiet
    interval: 1m
    input_series:
      # An idle interval of an hour.
      - {series: 'hudi_table_last_poll_success_timestamp_seconds{job="hudi",instance="idle:1",source="lake",table="lake.orders"}', values: 0x59 3600x59 7200}
      - {series: 'hudi_table_up{job="hudi",instance="idle:1",source="lake",table="lake.orders"}', values: 1x120}
      - {series: 'hudi_exporter_poll_max_gap_seconds{job="hudi",instance="idle:1"}', values: 3660x120}
      - {series: 'hudi_exporter_config_last_reload_success_timestamp_seconds{job="hudi",instance="idle:1"}', values: 0x120}
      # One poll a day.
      - {series: 'hudi_table_last_poll_success_timestamp_seconds{job="hudi",instance="daily:1",source="lake",table="lake.orders"}', values: 0x120}
      - {series: 'hudi_table_up{job="hudi",instance="daily:1",source="lake",table="lake.orders"}', values: 1x120}
      - {series: 'hudi_exporter_poll_max_gap_seconds{job="hudi",instance="daily:1"}', values: 86460x120}
      - {series: 'hudi_exporter_config_last_reload_success_timestamp_seconds{job="hudi",instance="daily:1"}', values: 0x120}
      # A reload has cut the interval from a day to 30 minutes.
      - {series: 'hudi_table_last_poll_success_timestamp_seconds{job="hudi",instance="reloaded:1",source="lake",table="lake.orders"}', values: 0x79 4800x29 6600x10}
      - {series: 'hudi_table_up{job="hudi",instance="reloaded:1",source="lake",table="lake.orders"}', values: 1x120}
      - {series: 'hudi_exporter_poll_max_gap_seconds{job="hudi",instance="reloaded:1"}', values: 86460x59 1860x60}
      - {series: 'hudi_exporter_config_last_reload_success_timestamp_seconds{job="hudi",instance="reloaded:1"}', values: 0x59 3600x60}
      # One request a minute.
      - {series: 'hudi_table_last_poll_success_timestamp_seconds{job="hudi",instance="budget:1",source="lake",table="lake.orders"}', values: 0x120}
      - {series: 'hudi_table_up{job="hudi",instance="budget:1",source="lake",table="lake.orders"}', values: 1x120}
      - {series: 'hudi_exporter_poll_max_gap_seconds{job="hudi",instance="budget:1"}', values: 360x120}
      - {series: 'hudi_exporter_config_last_reload_success_timestamp_seconds{job="hudi",instance="budget:1"}', values: 0x120}
      - {series: 'hudi_exporter_poll_lag_seconds{job="hudi",instance="budget:1"}', values: 0+60x120}
      - {series: 'hudi_exporter_storage_requests_total{job="hudi",instance="budget:1",source="lake",operation="list"}', values: 0+1x120}
      # No tables.
      - {series: 'hudi_exporter_poll_max_gap_seconds{job="hudi",instance="empty:1"}', values: 360x120}
      - {series: 'hudi_exporter_config_last_reload_success_timestamp_seconds{job="hudi",instance="empty:1"}', values: 0x120}
      # A restart, and then a first search of 40 minutes.
      - {series: 'hudi_table_last_poll_success_timestamp_seconds{job="hudi",instance="restarted:1",source="lake",table="lake.orders"}', values: 0x5 stale _x73 4800+60x40}
      - {series: 'hudi_table_up{job="hudi",instance="restarted:1",source="lake",table="lake.orders"}', values: 1x5 stale _x73 1x40}
      - {series: 'hudi_exporter_poll_max_gap_seconds{job="hudi",instance="restarted:1"}', values: 360x5 stale _x33 360x80}
      - {series: 'hudi_exporter_config_last_reload_success_timestamp_seconds{job="hudi",instance="restarted:1"}', values: 0x5 stale _x33 2400x80}
      # A dead store, which has its own alerts.
      - {series: 'hudi_table_last_poll_success_timestamp_seconds{job="hudi",instance="dead-store:1",source="lake",table="lake.orders"}', values: 0x120}
      - {series: 'hudi_table_up{job="hudi",instance="dead-store:1",source="lake",table="lake.orders"}', values: 1x1 0x118}
      - {series: 'hudi_exporter_poll_max_gap_seconds{job="hudi",instance="dead-store:1"}', values: 360x120}
      - {series: 'hudi_exporter_config_last_reload_success_timestamp_seconds{job="hudi",instance="dead-store:1"}', values: 0x120}
      # A clock that is an hour behind.
      - {series: 'hudi_table_last_poll_success_timestamp_seconds{job="hudi",instance="slow-clock:1",source="lake",table="lake.orders"}', values: -3600+60x120}
      - {series: 'hudi_table_up{job="hudi",instance="slow-clock:1",source="lake",table="lake.orders"}', values: 1x120}
      - {series: 'hudi_exporter_poll_max_gap_seconds{job="hudi",instance="slow-clock:1"}', values: 360x120}
      - {series: 'hudi_exporter_config_last_reload_success_timestamp_seconds{job="hudi",instance="slow-clock:1"}', values: -3600x120}
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertname="HudiPollsStopped",alertstate="firing"}[2h])
        eval_time: 2h
        exp_samples: []

  - name: late polls fire once they have stayed late
    interval: 1m
    input_series:
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x120}
      - {series: 'hudi_exporter_poll_lag_seconds{job="hudi",instance="a:1"}', values: 600x9 20 600x20 0x10}
    alert_rule_test:
      - {eval_time: 25m, alertname: HudiPollsFallingBehind, exp_alerts: []}
      - eval_time: 26m
        alertname: HudiPollsFallingBehind
        exp_alerts:
          - exp_labels: {job: hudi, instance: "a:1", severity: warning}
            exp_annotations:
              summary: The exporter cannot keep up with its tables.
              description: >-
                Polls of a:1 start over 5 minutes late, so its metrics and alerts are late too.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiPollsFallingBehind
      - {eval_time: 33m, alertname: HudiPollsFallingBehind, exp_alerts: []}

  - name: a rule that fails on two tables is one warning, which recovers
    interval: 1m
    input_series:
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x120}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",table="lake.orders",team="sales",finding="rule_failed",severity="warning"}', values: _x5 1x15 stale}
      - {series: 'hudi_table_finding{job="hudi",instance="b:1",table="lake.clicks",finding="rule_failed",severity="warning"}', values: _x5 1x15 stale}
      - {series: 'hudi_table_finding{job="hudi",instance="a:1",table="lake.other",finding="retry_loop",severity="warning"}', values: 1x30}
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiRuleFailed, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiRuleFailed
        exp_alerts:
          - exp_labels: {job: hudi, severity: warning}
            exp_annotations:
              summary: A bug in the exporter keeps it from checking a table fully.
              description: >-
                A rule fails on 2 of the exporter's tables, so a problem there may go unreported. Their finding
                rule_failed names the rule and the error.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiRuleFailed
      - {eval_time: 26m, alertname: HudiRuleFailed, exp_alerts: []}

  - name: failing annotations fire, unless others get through
    interval: 1m
    input_series:
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x120}
      - {series: 'hudi_exporter_annotations_total{job="hudi",instance="a:1",result="failed"}', values: 0+2x40 80x20}
      - {series: 'hudi_exporter_annotations_total{job="hudi",instance="a:1",result="posted"}', values: 5x40 9x20}
      - {series: 'hudi_exporter_annotations_total{job="hudi",instance="b:1",result="failed"}', values: 0+1x60}
      - {series: 'hudi_exporter_annotations_total{job="hudi",instance="b:1",result="posted"}', values: 0+1x60}
    alert_rule_test:
      - {eval_time: 30m, alertname: HudiAnnotationsFailing, exp_alerts: []}
      - eval_time: 31m
        alertname: HudiAnnotationsFailing
        exp_alerts:
          - exp_labels: {job: hudi, instance: "a:1", severity: warning}
            exp_annotations:
              summary: Hudi events do not reach Grafana.
              description: >-
                Grafana does not take the annotations of a:1. The exporter's log says why.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiAnnotationsFailing
      - {eval_time: 42m, alertname: HudiAnnotationsFailing, exp_alerts: []}

  - name: a dropped annotation fires
    interval: 1m
    input_series:
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x120}
      - {series: 'hudi_exporter_annotations_total{job="hudi",instance="a:1",result="dropped"}', values: 0x4 1x100}
    alert_rule_test:
      - {eval_time: 34m, alertname: HudiAnnotationsFailing, exp_alerts: []}
      - eval_time: 35m
        alertname: HudiAnnotationsFailing
        exp_alerts:
          - exp_labels: {job: hudi, instance: "a:1", severity: warning}
            exp_annotations:
              summary: Hudi events do not reach Grafana.
              description: >-
                Grafana does not take the annotations of a:1. The exporter's log says why.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiAnnotationsFailing
      - {eval_time: 70m, alertname: HudiAnnotationsFailing, exp_alerts: []}

  - name: an event that waits for a webhook fires, and retries that get through do not
    interval: 1m
    input_series:
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x120}
      - {series: 'hudi_exporter_webhook_oldest_waiting_timestamp_seconds{job="hudi",instance="a:1",webhook="airflow"}', values: 0x29 stale}
      - {series: 'hudi_exporter_webhook_oldest_waiting_timestamp_seconds{job="hudi",instance="a:1",webhook="busy"}', values: 0+55x60}
      - {series: 'hudi_exporter_webhook_events_total{job="hudi",instance="a:1",webhook="busy",result="failed"}', values: 0+1x60}
      - {series: 'hudi_exporter_webhook_events_total{job="hudi",instance="a:1",webhook="busy",result="delivered"}', values: 0+9x60}
      - {series: 'hudi_exporter_webhook_oldest_waiting_timestamp_seconds{job="hudi",instance="a:1",webhook="caught_up"}', values: _x19 0 0 stale}
    alert_rule_test:
      - {eval_time: 17m, alertname: HudiWebhookFailing, exp_alerts: []}
      - eval_time: 18m
        alertname: HudiWebhookFailing
        exp_alerts:
          - exp_labels: {job: hudi, instance: "a:1", webhook: airflow, severity: warning}
            exp_annotations:
              summary: Hudi events do not reach a webhook.
              description: >-
                Events of a:1 have waited over 15 minutes for the webhook airflow, or were rejected or dropped in the
                last hour. The exporter's log says why.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiWebhookFailing
      - eval_time: 23m
        alertname: HudiWebhookFailing
        exp_alerts:
          - exp_labels: {job: hudi, instance: "a:1", webhook: airflow, severity: warning}
            exp_annotations:
              summary: Hudi events do not reach a webhook.
              description: >-
                Events of a:1 have waited over 15 minutes for the webhook airflow, or were rejected or dropped in the
                last hour. The exporter's log says why.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiWebhookFailing
      - {eval_time: 30m, alertname: HudiWebhookFailing, exp_alerts: []}

  - name: a rejected or dropped event fires for an hour
    interval: 1m
    input_series:
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x120}
      - {series: 'hudi_exporter_webhook_events_total{job="hudi",instance="a:1",webhook="airflow",result="rejected"}', values: 0x4 1x100}
      - {series: 'hudi_exporter_webhook_events_total{job="hudi",instance="a:1",webhook="airflow",result="dropped"}', values: 0x105}
      - {series: 'hudi_exporter_webhook_events_total{job="hudi",instance="a:1",webhook="dagster",result="dropped"}', values: 0x4 3x100}
    alert_rule_test:
      - {eval_time: 6m, alertname: HudiWebhookFailing, exp_alerts: []}
      - eval_time: 7m
        alertname: HudiWebhookFailing
        exp_alerts:
          - exp_labels: {job: hudi, instance: "a:1", webhook: airflow, severity: warning}
            exp_annotations:
              summary: Hudi events do not reach a webhook.
              description: >-
                Events of a:1 have waited over 15 minutes for the webhook airflow, or were rejected or dropped in the
                last hour. The exporter's log says why.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiWebhookFailing
          - exp_labels: {job: hudi, instance: "a:1", webhook: dagster, severity: warning}
            exp_annotations:
              summary: Hudi events do not reach a webhook.
              description: >-
                Events of a:1 have waited over 15 minutes for the webhook dagster, or were rejected or dropped in the
                last hour. The exporter's log says why.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiWebhookFailing
      - eval_time: 60m
        alertname: HudiWebhookFailing
        exp_alerts:
          - exp_labels: {job: hudi, instance: "a:1", webhook: airflow, severity: warning}
            exp_annotations:
              summary: Hudi events do not reach a webhook.
              description: >-
                Events of a:1 have waited over 15 minutes for the webhook airflow, or were rejected or dropped in the
                last hour. The exporter's log says why.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiWebhookFailing
          - exp_labels: {job: hudi, instance: "a:1", webhook: dagster, severity: warning}
            exp_annotations:
              summary: Hudi events do not reach a webhook.
              description: >-
                Events of a:1 have waited over 15 minutes for the webhook dagster, or were rejected or dropped in the
                last hour. The exporter's log says why.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiWebhookFailing
      - {eval_time: 66m, alertname: HudiWebhookFailing, exp_alerts: []}

  - name: a source that stays on plain polling fires, and a short failure of its queue does not
    interval: 1m
    input_series:
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x120}
      - {series: 'hudi_exporter_notifications_up{job="hudi",instance="a:1",source="lake"}', values: 1x4 0x40 1x10}
      - {series: 'hudi_exporter_notifications_up{job="hudi",instance="a:1",source="other"}', values: 1x4 0x20 1x30}
    alert_rule_test:
      - {eval_time: 34m, alertname: HudiNotificationsDown, exp_alerts: []}
      - eval_time: 35m
        alertname: HudiNotificationsDown
        exp_alerts:
          - exp_labels: {job: hudi, instance: "a:1", source: lake, severity: info}
            exp_annotations:
              summary: A source is polled without its S3 notifications.
              description: >-
                a:1 cannot rely on the queue of lake, so it makes more requests and may see commits later. Its figures
                stay correct. Its log says why.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiNotificationsDown
      - {eval_time: 46m, alertname: HudiNotificationsDown, exp_alerts: []}

  - name: a journal that stays unwritable fires
    interval: 1m
    input_series:
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x120}
      - {series: 'hudi_exporter_journal_up{job="hudi",instance="a:1"}', values: 0x20 1x10}
    alert_rule_test:
      - {eval_time: 14m, alertname: HudiJournalFailing, exp_alerts: []}
      - eval_time: 15m
        alertname: HudiJournalFailing
        exp_alerts:
          - exp_labels: {job: hudi, instance: "a:1", severity: warning}
            exp_annotations:
              summary: The exporter cannot write its journal.
              description: >-
                The events and annotations of a:1 stand still, while its metrics go on. Its disk may be full.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiJournalFailing
      - {eval_time: 21m, alertname: HudiJournalFailing, exp_alerts: []}

  - name: a failed reload fires until one succeeds
    interval: 1m
    input_series:
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x120}
      - {series: 'hudi_exporter_config_last_reload_successful{job="hudi",instance="a:1"}', values: 1x4 0x15 1x10}
    alert_rule_test:
      - {eval_time: 14m, alertname: HudiConfigReloadFailed, exp_alerts: []}
      - eval_time: 15m
        alertname: HudiConfigReloadFailed
        exp_alerts:
          - exp_labels: {job: hudi, instance: "a:1", severity: warning}
            exp_annotations:
              summary: The exporter's new settings were refused.
              description: >-
                a:1 runs on its old settings, and would not start again with the new ones. Its log gives the line.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiConfigReloadFailed
      - {eval_time: 21m, alertname: HudiConfigReloadFailed, exp_alerts: []}

  - name: an exporter that stops answering fires once, under any job name, with its last address
    interval: 1m
    input_series:
      - {series: 'up{job="hudi",instance="a:1"}', values: 1x4 0x9 1x10}
      - {series: 'hudi_exporter_build_info{job="hudi",instance="a:1",version="1",revision="abc"}', values: 1x4 stale _x9 1x10}
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x4 stale _x9 1x10}
      - {series: 'up{job="node",instance="a:9100"}', values: 0x30}
    alert_rule_test:
      - {eval_time: 9m, alertname: HudiExporterDown, exp_alerts: []}
      - eval_time: 10m
        alertname: HudiExporterDown
        exp_alerts:
          - exp_labels: {job: hudi, instance: "a:1", severity: critical}
            exp_annotations:
              summary: Prometheus gets no metrics from hudi-timeline-exporter.
              description: >-
                Scrapes of a:1 fail, so no Hudi alert can fire for its tables. Check the process, its log and
                Prometheus's targets.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiExporterDown
      - {eval_time: 15m, alertname: HudiExporterDown, exp_alerts: []}

  - name: an exporter that never answered fires beside one that does
    interval: 1m
    input_series:
      - {series: 'hudi_exporter_web_info{job="hudi",instance="a:1",external_url="https://hudi.example.com"}', values: 1x120}
      - {series: 'up{job="hudi-timeline-exporter",instance="a:1"}', values: 0x10}
      - {series: 'hudi_exporter_build_info{job="hudi-timeline-exporter",instance="b:1"}', values: 1x10}
    alert_rule_test:
      - {eval_time: 4m, alertname: HudiExporterDown, exp_alerts: []}
      - eval_time: 5m
        alertname: HudiExporterDown
        exp_alerts:
          - exp_labels: {job: hudi-timeline-exporter, instance: "a:1", severity: critical}
            exp_annotations:
              summary: Prometheus gets no metrics from hudi-timeline-exporter.
              description: >-
                Scrapes of a:1 fail, so no Hudi alert can fire for its tables. Check the process, its log and
                Prometheus's targets.
              url: https://hudi.example.com/ui
              runbook_url: https://hudi.example.com/runbooks/HudiExporterDown

  - name: a target that vanishes from service discovery fires
    interval: 1m
    input_series:
      - {series: 'up{job="hudi",instance="a:1"}', values: 1x4 stale}
      - {series: 'hudi_exporter_build_info{job="hudi",instance="a:1"}', values: 1x4 stale}
    alert_rule_test:
      - {eval_time: 9m, alertname: HudiExporterDown, exp_alerts: []}
      - eval_time: 10m
        alertname: HudiExporterDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Prometheus gets no metrics from hudi-timeline-exporter.
              description: >-
                No exporter is being scraped, so no Hudi alert can fire for its tables. Check the process, its log and
                Prometheus's targets.
              url: http://127.0.0.1:10834/ui
              runbook_url: http://127.0.0.1:10834/runbooks/HudiExporterDown
