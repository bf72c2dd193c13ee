{
kubectl create namespace fleet
kubectl create secret generic token -n fleet --from-literal=token=not-a-real-token
kubectl create configmap settings -n fleet --from-literal=interval=5
kubectl label node devops-cluster-worker pool=edge
sleep 2
kubectl apply -f - <<'END'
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
      initContainers:
        - {name: prepare, image: "busybox:1.36", command: [sh, -c, 'test "$MODE" = fast'], env: [{name: MODE, value: fast}]}
      containers:
        - name: agent
          image: busybox:1.36
          command: [sh, -c, 'test "$PASSWORD" = swordfish && touch /tmp/ready && while sleep $(cat /etc/settings/interval); do :; done']
          env:
            - {name: PASSWORD, value: swordfish}
            - {name: TOKEN, valueFrom: {secretKeyRef: {name: token, key: token}}}
          readinessProbe: {exec: {command: [cat, /tmp/ready]}, periodSeconds: 2}
          volumeMounts: [{name: settings, mountPath: /etc/settings}]
      volumes: [{name: settings, configMap: {name: settings}}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: broken, namespace: fleet}
spec:
  selector:
    matchLabels: {app: broken}
  template:
    metadata:
      labels: {app: broken}
    spec:
      containers:
        - {name: agent, image: "busybox:1.36", command: ["false"]}
END
sleep 25
} >&2
kubectl get nodes,daemonsets,pods,configmaps,secrets -A -o yaml
