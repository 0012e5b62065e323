apiVersion: v1
kind: Service
metadata:
  name: pairlaned
  labels:
    app.kubernetes.io/name: pairlaned
spec:
  # Headless, so that clients balance each call. A cluster IP would pin a connection to one pod.
  clusterIP: None
  selector:
    app.kubernetes.io/name: pairlaned
  ports:
    - name: grpc
      port: 50051
      targetPort: grpc
    - name: metrics
      port: 9464
      targetPort: metrics
