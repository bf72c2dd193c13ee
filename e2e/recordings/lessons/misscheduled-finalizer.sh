# The lesson "On call: KubeDaemonSetMisScheduled", from the step finalizer. Written by scripts/lesson-scenarios.mjs.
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
# Step: finalizer
#---
sleep 4
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
kubectl patch -n agents -p '{"metadata":{"finalizers":["example.com/archive-logs"]}}' \
  $(kubectl get pods -n agents -o name --field-selector spec.nodeName=devops-cluster-worker2)
#---
kubectl label node devops-cluster-worker2 pool-
#---
# Left out, since it only lets time pass:
# sleep 20m
#---
sleep 4
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
kubectl get pods -n agents --sort-by=.spec.nodeName -o custom-columns='NODE:.spec.nodeName,PHASE:.status.phase,FINALIZERS:.metadata.finalizers'
#---
kubectl describe ds edge-agent -n agents | grep Misscheduled
#---
pod=$(kubectl get pods -n agents -o name \
  --field-selector spec.nodeName=devops-cluster-worker2)
kubectl patch $pod -n agents -p '{"metadata":{"finalizers":null}}'
#---
sleep 4
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
kubectl get daemonset/edge-agent -n agents
