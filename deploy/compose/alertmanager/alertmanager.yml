# Alerts show in Alertmanager's page and go nowhere else. alerts/alertmanager.yml has routes and receivers to start from.
route:
  receiver: nobody
  group_by: [table]

receivers:
  - name: nobody

# Those of alerts/alertmanager.yml, which explains them.
inhibit_rules:
  - source_matchers: [alertname=~"Hudi.+", severity="critical"]
    target_matchers: [severity=~"warning|info"]
    equal: [alertname, job, table]
  - source_matchers: [alertname="HudiManyTablesUnreadable"]
    target_matchers: [alertname=~"HudiTableUnreadable|HudiSourceUnreadable"]
    equal: [job, source]
  - source_matchers: [alertname="HudiManyTablesUnreadable"]
    target_matchers: [alertname="HudiPollsFallingBehind"]
    equal: [job]
  - source_matchers: [alertname="HudiPollsStopped"]
    target_matchers: [alertname="HudiPollsFallingBehind"]
    equal: [job, instance]
  - source_matchers: [alertname="HudiExporterDown"]
    target_matchers: [alertname="HudiNoTablesFound"]
    equal: [job]
