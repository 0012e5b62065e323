# Malformed jobs and invalid requests raise nothing: they are the caller's fault, and each gets its own error.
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

      - alert: PairlaneSlowRequests
        expr: >-
          histogram_quantile(0.99, sum by (instance, kind, le) (rate(pairlane_request_seconds_bucket[5m]))) > 2.5
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "The 99th percentile of {{ $labels.kind }} requests on {{ $labels.instance }} is over 2.5 s."

      # This and the next two want a rate as well as a share, so that a daemon with little to do raises nothing.
      - alert: PairlaneFalseVerdicts
        expr: >-
          (sum by (instance, kind) (rate(pairlane_verdicts_total{verdict="false"}[5m])) > 1)
            / sum by (instance, kind) (rate(pairlane_verdicts_total[5m])) > 0.1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "Over a tenth of the {{ $labels.kind }} verdicts on {{ $labels.instance }} are false."

      # A few false items can send many true ones to exact checks, which cost several times as much.
      - alert: PairlaneFoldsFallingBack
        expr: >-
          (sum by (instance) (rate(pairlane_fold_fallbacks_total[5m])) > 10)
            / sum by (instance) (rate(pairlane_verdicts_total[5m])) > 0.25
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} checks over a quarter of its items exactly, as their folds fail."

      # Only for information, since points that never recur miss in a cache of any size.
      - alert: PairlaneCacheMissing
        expr: >-
          (sum by (instance) (rate(pairlane_cache_lookups_total{result="miss"}[5m])) > 10)
            / sum by (instance) (rate(pairlane_cache_lookups_total[5m])) > 0.9
        for: 30m
        labels:
          severity: info
        annotations:
          summary: "The cache of {{ $labels.instance }} keeps missing. If keys recur, raise --cache-mb."

      - alert: PairlaneCertificateExpiring
        expr: min by (instance) (pairlane_certificate_expiry_timestamp_seconds) - time() < 14 * 86400
        labels:
          severity: warning
        annotations:
          summary: "The certificate of {{ $labels.instance }} has under 14 days left. Renew it, and send SIGHUP."

      # The wait is longer than a rolling update.
      - alert: PairlaneMixedVersions
        expr: count(count by (version) (pairlane_build_info)) > 1
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: "The daemons run {{ $value }} versions."

      - alert: PairlanePortableBackend
        expr: max by (instance) (pairlane_backend_info{backend="portable", curve=~"bn254|bls12-381"})
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} uses the portable backend. Check --backend, PAIRLANE_MAX_ISA and its CPU."
