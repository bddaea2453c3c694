# Prometheus rules for JVMs that run Outrigger. List this file under rule_files.
groups:
  - name: outrigger
    rules:
      - alert: OutriggerBreakerOpen
        expr: outrigger_breaker_state{state="closed"} + ignoring (state) outrigger_breaker_state{state="forced_closed"} == 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "The breaker of {{ $labels.destination }} on {{ $labels.instance }} has not closed for 5 minutes"

      - alert: OutriggerCallsFailing
        expr: >-
          sum by (job, destination) (rate(outrigger_failures_total[5m]))
          / sum by (job, destination) (rate(outrigger_calls_total[5m])) > 0.05
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: "{{ $value | humanizePercentage }} of the calls to {{ $labels.destination }} fail"

      - alert: OutriggerCallStuck
        expr: outrigger_oldest_call_seconds > 300
        labels: { severity: ticket }
        annotations:
          summary: "A call to {{ $labels.destination }} on {{ $labels.instance }} has run for {{ $value | humanizeDuration }}"

      - alert: OutriggerBulkheadFull
        expr: rate(outrigger_rejected_by_bulkhead_total[5m]) > 0
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: "The bulkhead of {{ $labels.destination }} on {{ $labels.instance }} keeps rejecting calls"

      - alert: OutriggerRetryBudgetSpent
        expr: rate(outrigger_retries_denied_total[5m]) > 0
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.destination }} needs more retries than its budget on {{ $labels.instance }} allows"

      - alert: OutriggerSettingsRefused
        expr: outrigger_settings_refused == 1
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: "The settings file on {{ $labels.instance }} is invalid, and a restart would leave it unprotected"

      - alert: OutriggerInternalErrors
        expr: increase(outrigger_internal_errors_total[15m]) > 0
        labels: { severity: ticket }
        annotations:
          summary: "The agent on {{ $labels.instance }} has met a bug of its own; see its standard error"
