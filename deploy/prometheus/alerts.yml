# Bad jobs and invalid requests raise nothing: they are the caller's fault, and each gets its own error.
groups:
  - name: pairlaned
    rules:
      - alert: PairlaneDown
        expr: up{job="pairlaned"} == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} does not answer scrapes."

      # Under service discovery a dead daemon is no target at all, which the rule above cannot see.
      - alert: PairlaneAbsent
        expr: absent(up{job="pairlaned"})
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: No daemon is being scraped.

      # The window is shorter than the wait, so that one burst raises nothing.
      - alert: PairlaneOverloaded
        expr: sum by (instance, reason) (rate(pairlane_refusals_total{reason=~"work|memory"}[2m])) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} keeps refusing calls at its {{ $labels.reason }} limit."

      - alert: PairlaneSlowQueue
        expr: >-
          histogram_quantile(0.99,
            sum by (instance, le) (rate(pairlane_queue_seconds_bucket{priority="normal"}[5m]))) > 0.5
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "The 99th percentile of the wait on {{ $labels.instance }} is over half a second."

      - alert: PairlaneDroppingCalls
        expr: sum by (instance, reason) (rate(pairlane_dropped_calls_total{reason=~"expired|stalled"}[2m])) > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} keeps dropping {{ $labels.reason }} calls."
