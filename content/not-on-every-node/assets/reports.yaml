apiVersion: apps/v1
kind: Deployment
metadata:
  name: reports
  namespace: batch
spec:
  selector:
    matchLabels:
      app: reports
  template:
    metadata:
      labels:
        app: reports
    spec:
      nodeSelector:
        kubernetes.io/hostname: devops-cluster-worker2
      containers:
        - name: reports
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap 'exit 0' TERM; sleep 86400 & wait
          resources:
            requests:
              cpu: 1800m
