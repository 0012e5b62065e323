apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: pairlaned
  labels:
    app.kubernetes.io/name: pairlaned
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: pairlaned
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 70
