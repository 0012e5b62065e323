global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # The alerts select on this name.
  - job_name: pairlaned
    static_configs:
      - targets: ["127.0.0.1:9464"]
