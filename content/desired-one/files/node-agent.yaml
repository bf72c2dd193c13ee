apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: node-agent
  namespace: agents
spec:
  selector:
    matchLabels:
      app: node-agent
  template:
    metadata:
      labels:
        app: node-agent
    spec:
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
