# The lesson "On call: KubeDaemonSetMisScheduled", from the step label-changed. Written by scripts/lesson-scenarios.mjs.
#---
cat > edge-agent.yaml <<'END_OF_FILE'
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
END_OF_FILE
#---
kubectl create namespace agents
#---
kubectl label nodes devops-cluster-worker devops-cluster-worker2 pool=edge
#---
kubectl apply -f edge-agent.yaml
#---
# Step: label-changed
#---
sleep 4
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
sed -i "s/trap 'exit 0' TERM; //" edge-agent.yaml
#---
kubectl apply -f edge-agent.yaml
#---
# Left out, since it only lets time pass:
# sleep 60
#---
sleep 6
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
kubectl label node devops-cluster-worker2 pool-
sleep 3
kubectl describe ds edge-agent -n agents | grep Misscheduled
#---
sleep 31
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
kubectl get daemonset/edge-agent -n agents
#---
# Step: managed-fields
#---
kubectl get node devops-cluster-worker --show-managed-fields -o yaml |
  grep -A3 f:pool
#---
kubectl get node devops-cluster-worker2 --show-managed-fields -o yaml |
  grep -c f:pool
#---
kubectl label node devops-cluster-worker2 pool=edge --overwrite
#---
sleep 4
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
kubectl get daemonset/edge-agent -n agents
