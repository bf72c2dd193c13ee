apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: edge-agent
  namespace: agents
spec:
  selector:
    matchLabels:
      app: edge-agent
  template:
    metadata:
      labels:
        app: edge-agent
    spec:
      nodeSelector:
        pool: edge
      containers:
        - name: agent
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap 'exit 0' TERM; echo watching; sleep 86400 & wait
          resources:
            requests:
              cpu: 10m
              memory: 16Mi
