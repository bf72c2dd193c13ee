apiVersion: apps/v1
kind: DaemonSet
metadata: {name: shipper, namespace: fleet}
spec:
  selector:
    matchLabels: {app: shipper}
  template:
    metadata:
      labels: {app: shipper}
    spec:
      terminationGracePeriodSeconds: 2
      priorityClassName: agents
      containers:
        - name: agent
          image: busybox:1.37
          command: [sh, -c, 'echo "{"; printf "kind: List"; exec sleep 10000']
          ports: [{containerPort: 7000, hostPort: 7000}]
          resources:
            requests: {cpu: "1"}
