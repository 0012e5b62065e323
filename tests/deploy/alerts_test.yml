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
