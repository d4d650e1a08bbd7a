# The query that gives Kafka lag from kafka_exporter's series, with no broker in the exporter's settings.
# Run with: promtool test rules alerts/*.test.yml
rule_files: []
evaluation_interval: 1m

tests:
  - name: each table that reads a topic has its own lag, and a topic that only one side knows has none
    interval: 1m
    input_series:
      - {series: 'kafka_topic_partitions{job="kafka",instance="k:1",topic="orders"}', values: 2}
      - {series: 'kafka_topic_partition_current_offset{job="kafka",instance="k:1",topic="orders",partition="0"}', values: 600}
      - {series: 'kafka_topic_partition_current_offset{job="kafka",instance="k:1",topic="orders",partition="1"}', values: 400}
      - {series: 'kafka_topic_partitions{job="kafka",instance="k:1",topic="unread"}', values: 1}
      - {series: 'kafka_topic_partition_current_offset{job="kafka",instance="k:1",topic="unread",partition="0"}', values: 50}
      - {series: 'hudi_input_offset{job="hudi",instance="a:1",table="lake.orders",source="lake",input="orders"}', values: 900}
      - {series: 'hudi_input_offset{job="hudi",instance="a:1",table="lake.audit",source="lake",input="orders"}', values: 250}
      - {series: 'hudi_input_offset{job="hudi",instance="a:1",table="lake.audit",source="lake",input="elsewhere"}', values: 7}
    promql_expr_test:
      - expr: &lag |
          clamp_min(
            label_replace(
              sum by (topic) (max by (topic, partition) (kafka_topic_partition_current_offset))
              and count by (topic) (max by (topic, partition) (kafka_topic_partition_current_offset))
                == max by (topic) (kafka_topic_partitions),
              "input", "$1", "topic", "(.+)"
            )
            - on (input) group_right () max by (job, table, input) (hudi_input_offset),
            0
          )
        eval_time: 0m
        exp_samples:
          - {labels: '{job="hudi",table="lake.orders",input="orders"}', value: 100}
          - {labels: '{job="hudi",table="lake.audit",input="orders"}', value: 750}

  - name: of two replicas of either exporter, the one that has seen more counts
    interval: 1m
    input_series:
      - {series: 'kafka_topic_partitions{job="kafka",instance="k:1",topic="orders"}', values: 2}
      - {series: 'kafka_topic_partitions{job="kafka",instance="k:2",topic="orders"}', values: 2}
      - {series: 'kafka_topic_partition_current_offset{job="kafka",instance="k:1",topic="orders",partition="0"}', values: 600}
      - {series: 'kafka_topic_partition_current_offset{job="kafka",instance="k:2",topic="orders",partition="0"}', values: 610}
      - {series: 'kafka_topic_partition_current_offset{job="kafka",instance="k:1",topic="orders",partition="1"}', values: 400}
      - {series: 'kafka_topic_partition_current_offset{job="kafka",instance="k:2",topic="orders",partition="1"}', values: 390}
      - {series: 'hudi_input_offset{job="hudi",instance="a:1",table="lake.orders",source="lake",input="orders"}', values: 900}
      - {series: 'hudi_input_offset{job="hudi",instance="b:1",table="lake.orders",source="lake",input="orders"}', values: 800}
    promql_expr_test:
      - expr: *lag
        eval_time: 0m
        exp_samples: [{labels: '{job="hudi",table="lake.orders",input="orders"}', value: 110}]

  - name: a position that is ahead of the last scrape of Kafka gives 0
    interval: 1m
    input_series:
      - {series: 'kafka_topic_partitions{job="kafka",instance="k:1",topic="orders"}', values: 1}
      - {series: 'kafka_topic_partition_current_offset{job="kafka",instance="k:1",topic="orders",partition="0"}', values: 600}
      - {series: 'hudi_input_offset{job="hudi",instance="a:1",table="lake.orders",source="lake",input="orders"}', values: 650}
    promql_expr_test:
      - expr: *lag
        eval_time: 0m
        exp_samples: [{labels: '{job="hudi",table="lake.orders",input="orders"}', value: 0}]

  # kafka_exporter leaves out a partition whose offset it cannot get, so the sum would be too low.
  - name: while a partition is missing, the lag is absent and not 0
    interval: 1m
    input_series:
      - {series: 'kafka_topic_partitions{job="kafka",instance="k:1",topic="orders"}', values: 2 2}
      - {series: 'kafka_topic_partition_current_offset{job="kafka",instance="k:1",topic="orders",partition="0"}', values: 600 600}
      - {series: 'kafka_topic_partition_current_offset{job="kafka",instance="k:1",topic="orders",partition="1"}', values: 400 stale}
      - {series: 'hudi_input_offset{job="hudi",instance="a:1",table="lake.orders",source="lake",input="orders"}', values: 900 900}
    promql_expr_test:
      - expr: *lag
        eval_time: 0m
        exp_samples: [{labels: '{job="hudi",table="lake.orders",input="orders"}', value: 100}]
      - {expr: *lag, eval_time: 1m, exp_samples: []}
