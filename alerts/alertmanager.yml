# An example. Put your own receivers in, and a route for each value of the team label that you set in the exporter.
route:
  receiver: platform
  # All of one table's alerts make one message.
  group_by: [table]
  group_wait: 30s
  group_interval: 5m
  repeat_interval: 12h
  routes:
    # They are context, for dashboards.
    - matchers: [severity="info"]
      receiver: nobody
    # The exporter's own troubles are no table's.
    - matchers: [table=""]
      group_by: [alertname]
    - matchers: [team="sales"]
      receiver: sales

receivers:
  - name: platform
    webhook_configs:
      - {url: "http://127.0.0.1:5001/platform", send_resolved: true}
  - name: sales
    webhook_configs:
      - {url: "http://127.0.0.1:5001/sales", send_resolved: true}
  - name: nobody

inhibit_rules:
  # When a finding's severity rises, the old alert lasts five minutes more. Without table in equal, one table's
  # critical alert would mute the warnings of all the others.
  - source_matchers: [alertname=~"Hudi.+", severity="critical"]
    target_matchers: [severity=~"warning|info"]
    equal: [alertname, job, table]

  # A store that is down is one message, and not one for each table.
  - source_matchers: [alertname="HudiManyTablesUnreadable"]
    target_matchers: [alertname=~"HudiTableUnreadable|HudiSourceUnreadable"]
    equal: [job, source]
  - source_matchers: [alertname="HudiManyTablesUnreadable"]
    target_matchers: [alertname="HudiPollsFallingBehind"]
    equal: [job]

  # Polls that have stopped are also late.
  - source_matchers: [alertname="HudiPollsStopped"]
    target_matchers: [alertname="HudiPollsFallingBehind"]
    equal: [job, instance]

  # The shard that is down may have all of a small source's tables.
  - source_matchers: [alertname="HudiExporterDown"]
    target_matchers: [alertname="HudiNoTablesFound"]
    equal: [job]
