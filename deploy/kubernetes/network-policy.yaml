apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: pairlaned
  labels:
    app.kubernetes.io/name: pairlaned
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: pairlaned
  # Egress has no rule, which forbids it: the daemon opens no connection.
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              pairlane-client: "true"
      ports:
        - port: grpc
    - from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: monitoring
      ports:
        - port: metrics
