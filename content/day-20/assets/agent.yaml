apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  namespace: warm-up
spec:
  selector:
    matchLabels: { app: agent }
  template:
    metadata:
      labels: { app: agent }
    spec:
      tolerations:
        - key: node-role.kubernetes.io/control-plane
      containers:
        - name: agent
          image: registry.k8s.io/pause:3.10
