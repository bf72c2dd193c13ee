apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: log-agent
  namespace: logging
spec:
  selector:
    matchLabels:
      app: log-agent
  template:
    metadata:
      labels:
        app: log-agent
    spec:
      containers:
        - name: agent
          image: registry.example.com/log-agent:2.4.1
          resources:
            requests:
              cpu: 500m
              memory: 128Mi
