{
kubectl create namespace fleet
kubectl create priorityclass agents --value=1000
sleep 2
kubectl create deployment web -n fleet --image=nginx:1.27 --replicas=0
kubectl set resources deployment web -n fleet --requests=cpu=700m
kubectl scale deployment web -n fleet --replicas=4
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
      priorityClassName: agents
      containers:
        - name: agent
          image: busybox:1.36
          command: [sh, -c, 'echo "{"; printf "kind: List"; exec sleep 10000']
          ports: [{containerPort: 7000, hostPort: 7000}]
END
sleep 12
kubectl set image ds/shipper -n fleet agent=busybox:1.366
sleep 15
} >&2
kubectl cluster-info dump --namespaces fleet,kube-system
