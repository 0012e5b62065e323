# For promtool. Instance a is in trouble; b comes close to each rule, and must raise nothing.
rule_files:
  - ../../deploy/prometheus/alerts.yml

tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="pairlaned", instance="a"}', values: 1 1 0 0 0 0 0 0}
      - {series: 'up{job="pairlaned", instance="b"}', values: 1 1 1 0 1 1 1 1}
      - {series: 'up{job="other", instance="b"}', values: 0x7}
    alert_rule_test:
      - {alertname: PairlaneDown, eval_time: 2m}
      - alertname: PairlaneDown
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical, job: pairlaned, instance: a}
            exp_annotations: {summary: a does not answer scrapes.}
      - {alertname: PairlaneAbsent, eval_time: 7m}

  - interval: 1m
    input_series:
      - {series: 'up{job="other", instance="b"}', values: 1x7}
    alert_rule_test:
      - {alertname: PairlaneAbsent, eval_time: 4m}
      - alertname: PairlaneAbsent
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, job: pairlaned}
            exp_annotations: {summary: No daemon is being scraped.}

  - interval: 1m
    input_series:
      - {series: 'pairlane_refusals_total{instance="a", reason="work"}', values: 0+5x10}
      - {series: 'pairlane_refusals_total{instance="a", reason="memory"}', values: 0+1x10}
      - {series: 'pairlane_refusals_total{instance="b", reason="work"}', values: 0 900x9}
      - {series: 'pairlane_refusals_total{instance="b", reason="invalid"}', values: 0+5x10}
    alert_rule_test:
      - {alertname: PairlaneOverloaded, eval_time: 5m}
      - alertname: PairlaneOverloaded
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, reason: work}
            exp_annotations: {summary: a keeps refusing calls at its work limit.}
          - exp_labels: {severity: warning, instance: a, reason: memory}
            exp_annotations: {summary: a keeps refusing calls at its memory limit.}

  - interval: 1m
    input_series:
      - {series: 'pairlane_queue_seconds_bucket{instance="a", priority="normal", le="0.5"}', values: 0+980x15}
      - {series: 'pairlane_queue_seconds_bucket{instance="a", priority="normal", le="1"}', values: 0+1000x15}
      - {series: 'pairlane_queue_seconds_bucket{instance="a", priority="normal", le="+Inf"}', values: 0+1000x15}
      - {series: 'pairlane_queue_seconds_bucket{instance="b", priority="normal", le="0.5"}', values: 0+995x15}
      - {series: 'pairlane_queue_seconds_bucket{instance="b", priority="normal", le="1"}', values: 0+1000x15}
      - {series: 'pairlane_queue_seconds_bucket{instance="b", priority="normal", le="+Inf"}', values: 0+1000x15}
      - {series: 'pairlane_queue_seconds_bucket{instance="b", priority="low", le="0.5"}', values: 0x15}
      - {series: 'pairlane_queue_seconds_bucket{instance="b", priority="low", le="1"}', values: 0+1000x15}
      - {series: 'pairlane_queue_seconds_bucket{instance="b", priority="low", le="+Inf"}', values: 0+1000x15}
    alert_rule_test:
      - {alertname: PairlaneSlowQueue, eval_time: 10m}
      - alertname: PairlaneSlowQueue
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: The 99th percentile of the wait on a is over half a second.}

  - interval: 1m
    input_series:
      - {series: 'pairlane_dropped_calls_total{instance="a", reason="expired"}', values: 0+2x15}
      - {series: 'pairlane_dropped_calls_total{instance="a", reason="stalled"}', values: 0+1x15}
      - {series: 'pairlane_dropped_calls_total{instance="b", reason="cancelled"}', values: 0+9x15}
      - {series: 'pairlane_dropped_calls_total{instance="b", reason="idle"}', values: 0+9x15}
    alert_rule_test:
      - {alertname: PairlaneDroppingCalls, eval_time: 10m}
      - alertname: PairlaneDroppingCalls
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, reason: expired}
            exp_annotations: {summary: a keeps dropping expired calls.}
          - exp_labels: {severity: warning, instance: a, reason: stalled}
            exp_annotations: {summary: a keeps dropping stalled calls.}

  - interval: 1m
    input_series:
      - {series: 'pairlane_request_seconds_bucket{instance="a", kind="bls", le="2.5"}', values: 0+980x15}
      - {series: 'pairlane_request_seconds_bucket{instance="a", kind="bls", le="5"}', values: 0+1000x15}
      - {series: 'pairlane_request_seconds_bucket{instance="a", kind="bls", le="+Inf"}', values: 0+1000x15}
      - {series: 'pairlane_request_seconds_bucket{instance="b", kind="bls", le="2.5"}', values: 0+995x15}
      - {series: 'pairlane_request_seconds_bucket{instance="b", kind="bls", le="5"}', values: 0+1000x15}
      - {series: 'pairlane_request_seconds_bucket{instance="b", kind="bls", le="+Inf"}', values: 0+1000x15}
    alert_rule_test:
      - {alertname: PairlaneSlowRequests, eval_time: 10m}
      - alertname: PairlaneSlowRequests
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, kind: bls}
            exp_annotations:
              summary: The 99th percentile of bls requests on a is over 2.5 s.

  # In the next three, instance c has a high share of very little.
  - interval: 1m
    input_series:
      - {series: 'pairlane_verdicts_total{instance="a", kind="bls", verdict="false"}', values: 0+110x15}
      - {series: 'pairlane_verdicts_total{instance="a", kind="bls", verdict="true"}', values: 0+890x15}
      - {series: 'pairlane_verdicts_total{instance="b", kind="bls", verdict="false"}', values: 0+90x15}
      - {series: 'pairlane_verdicts_total{instance="b", kind="bls", verdict="true"}', values: 0+910x15}
      - {series: 'pairlane_verdicts_total{instance="c", kind="bls", verdict="false"}', values: 0+50x15}
    alert_rule_test:
      - {alertname: PairlaneFalseVerdicts, eval_time: 10m}
      - alertname: PairlaneFalseVerdicts
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, kind: bls}
            exp_annotations:
              summary: Over a tenth of the bls verdicts on a are false.

  - interval: 1m
    input_series:
      - {series: 'pairlane_fold_fallbacks_total{instance="a"}', values: 0+2600x15}
      - {series: 'pairlane_verdicts_total{instance="a", verdict="true"}', values: 0+10000x15}
      - {series: 'pairlane_fold_fallbacks_total{instance="b"}', values: 0+2400x15}
      - {series: 'pairlane_verdicts_total{instance="b", verdict="true"}', values: 0+10000x15}
      - {series: 'pairlane_fold_fallbacks_total{instance="c"}', values: 0+500x15}
      - {series: 'pairlane_verdicts_total{instance="c", verdict="true"}', values: 0+500x15}
    alert_rule_test:
      - {alertname: PairlaneFoldsFallingBack, eval_time: 10m}
      - alertname: PairlaneFoldsFallingBack
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: a checks over a quarter of its items exactly, as their folds fail.

  - interval: 1m
    input_series:
      - {series: 'pairlane_cache_lookups_total{instance="a", result="miss"}', values: 0+910x35}
      - {series: 'pairlane_cache_lookups_total{instance="a", result="hit"}', values: 0+90x35}
      - {series: 'pairlane_cache_lookups_total{instance="b", result="miss"}', values: 0+890x35}
      - {series: 'pairlane_cache_lookups_total{instance="b", result="hit"}', values: 0+110x35}
      - {series: 'pairlane_cache_lookups_total{instance="c", result="miss"}', values: 0+500x35}
    alert_rule_test:
      - {alertname: PairlaneCacheMissing, eval_time: 30m}
      - alertname: PairlaneCacheMissing
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: info, instance: a}
            exp_annotations:
              summary: The cache of a keeps missing. If keys recur, raise --cache-mb.

  # The clock starts at 0. These end after 14 days and 90 seconds, and after 15 days.
  - interval: 1m
    input_series:
      - {series: 'pairlane_certificate_expiry_timestamp_seconds{instance="a"}', values: 1209690x3}
      - {series: 'pairlane_certificate_expiry_timestamp_seconds{instance="b"}', values: 1296000x3}
    alert_rule_test:
      - {alertname: PairlaneCertificateExpiring, eval_time: 1m}
      - alertname: PairlaneCertificateExpiring
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: The certificate of a has under 14 days left. Renew it, and send SIGHUP.

  # Two daemons have one version, and a third joins them after ten minutes.
  - interval: 1m
    input_series:
      - {series: 'pairlane_build_info{instance="a", version="0.2.0"}', values: _x10 1x65}
      - {series: 'pairlane_build_info{instance="b", version="0.3.0"}', values: 1x75}
      - {series: 'pairlane_build_info{instance="c", version="0.3.0"}', values: 1x75}
    alert_rule_test:
      - {alertname: PairlaneMixedVersions, eval_time: 69m}
      - alertname: PairlaneMixedVersions
        eval_time: 70m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: The daemons run 2 versions.

  - interval: 1m
    input_series:
      - {series: 'pairlane_backend_info{instance="a", curve="bn254", backend="portable"}', values: 1x6}
      - {series: 'pairlane_backend_info{instance="a", curve="bls12-381", backend="portable"}', values: 1x6}
      - {series: 'pairlane_backend_info{instance="b", curve="bn254", backend="avx2-vertical"}', values: 1x6}
      - {series: 'pairlane_backend_info{instance="b", curve="eta3-509", backend="portable"}', values: 1x6}
    alert_rule_test:
      - {alertname: PairlanePortableBackend, eval_time: 4m}
      - alertname: PairlanePortableBackend
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: a uses the portable backend. Check --backend, PAIRLANE_MAX_ISA and its CPU.
