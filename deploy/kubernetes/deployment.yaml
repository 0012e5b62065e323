apiVersion: apps/v1
kind: Deployment
metadata:
  name: pairlaned
  labels:
    app.kubernetes.io/name: pairlaned
spec:
  # No replicas: the autoscaler owns that number, and applying one would reset it.
  selector:
    matchLabels:
      app.kubernetes.io/name: pairlaned
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/name: pairlaned
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      nodeSelector:
        kubernetes.io/arch: amd64
      # Longer than the drain plus the daemon's wait for a stalled reader.
      terminationGracePeriodSeconds: 90
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: pairlaned
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: pairlaned
          image: pairlane:0.2.0
          args:
            - --listen=0.0.0.0:50051
            - --metrics=0.0.0.0:9464
            # The probes speak plain text. The NetworkPolicy decides who may call.
            - --insecure
            # Time for the pod's address to leave the Service.
            - --drain-ms=10000
            - --log-format=json
          ports:
            - name: grpc
              containerPort: 50051
            - name: metrics
              containerPort: 9464
          readinessProbe:
            grpc:
              port: 50051
              service: pairlane.v1.PairingService
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 2
          livenessProbe:
            grpc:
              port: 50051
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          # The CPU limit sets the number of threads. The default flags need about 1.3 GiB at worst.
          resources:
            requests:
              cpu: "2"
              memory: 1536Mi
            limits:
              cpu: "2"
              memory: 1536Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
