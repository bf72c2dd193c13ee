# The lesson "On call: KubeDaemonSetMisScheduled", from the step late-taint. Written by scripts/lesson-scenarios.mjs.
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
# Step: late-taint
#---
# Left out, since it only lets time pass:
# sleep 60
#---
sleep 4
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
kubectl taint node devops-cluster-worker2 dedicated=ingress:NoSchedule
sleep 10
kubectl describe ds edge-agent -n agents | grep Misscheduled
#---
kubectl annotate ds edge-agent -n agents note=anything
sleep 3
kubectl describe ds edge-agent -n agents | grep Misscheduled
#---
# Left out, since it only lets time pass:
# sleep 16m
#---
sleep 3
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
kubectl get daemonset/edge-agent -n agents
