apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: pairlaned
  labels:
    app.kubernetes.io/name: pairlaned
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: pairlaned
