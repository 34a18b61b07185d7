# Prometheus alert rules for `staffa serve` and `staffa follow`. Give their scrape jobs names that start with "staffa".
groups:
  - name: staffa-processes
    rules:
      - alert: StaffaDown
        expr: up{job=~"staffa.*"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer. Check that it runs, and that the scrape has its password."

  - name: staffa-nodes
    rules:
      - alert: StaffaTableNotOpen
        expr: staffa_table_open == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot open {{ $labels.table }}. Its /health says why."
      - alert: StaffaTableStale
        expr: staffa_table_unchecked_seconds > 60 and staffa_table_open == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} may serve an old version of {{ $labels.table }}. Its /health says why."
      - alert: StaffaTableLate
        expr: staffa_table_lag_seconds > 30
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Changes to {{ $labels.table }} take {{ $value | humanizeDuration }} to reach {{ $labels.instance }}. Check its follower."
      - alert: StaffaRequestsFail
        # Clients probe for commands that a node lacks, and go on without them.
        expr: >
          sum without (command) (rate(staffa_request_errors_total{command!="unknown"}[5m]))
          / sum without (command) (rate(staffa_requests_total{command!="unknown"}[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the requests to {{ $labels.instance }} fail. Its page shows which commands."
      - alert: StaffaRequestsSlow
        expr: histogram_quantile(0.99, sum without (command) (rate(staffa_request_duration_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "One request in 100 to {{ $labels.instance }} takes over {{ $value | humanizeDuration }}. Narrow the searches, or add a node."
      - alert: StaffaConnectionsNearLimit
        expr: staffa_connections / staffa_connections_limit > 0.9
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} will soon turn clients away. Raise --max-connections, or add a node."
      - alert: StaffaHeapNearLimit
        # The least over time leaves out most of the garbage.
        expr: min_over_time(staffa_heap_used_bytes[10m]) / staffa_heap_limit_bytes > 0.9
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The heap of {{ $labels.instance }} is nearly full. Raise -Xmx in JAVA_OPTS."
      - alert: StaffaZooKeeperLost
        expr: staffa_zookeeper_connected == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has lost ZooKeeper. Reads go on, but it learns of no failover or new table."

  - name: staffa-followers
    rules:
      - alert: StaffaFollowerDisconnected
        expr: staffa_follow_connected == 0 unless staffa_follow_standby == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} has lost PostgreSQL, which keeps its log for the slot meanwhile."
      - alert: StaffaFollowerLate
        expr: staffa_follow_lag_seconds > 60 unless staffa_follow_standby == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is {{ $value | humanizeDuration }} behind PostgreSQL."
      - alert: StaffaFollowerHoldsLog
        expr: staffa_follow_lag_bytes > 2 ^ 30 unless staffa_follow_standby == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "PostgreSQL keeps {{ $value | humanize1024 }}B of log for {{ $labels.instance }}, which can fill its disk."
