# The lesson "On call: KubeDaemonSetMisScheduled", from the step unreachable-node. Written by scripts/lesson-scenarios.mjs.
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
# Step: unreachable-node
#---
# Left out, since it only lets time pass:
# sleep 60
#---
sleep 4
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
docker stop devops-cluster-worker2
#---
# Left out, since it only lets time pass:
# sleep 17m
#---
sleep 67
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
kubectl get node devops-cluster-worker2 \
  -o jsonpath='{range .spec.taints[*]}{.key}:{.effect}{"\n"}{end}' | sort
#---
kubectl get daemonset/edge-agent -n agents
#---
# Step: stuck-terminating
#---
kubectl label node devops-cluster-worker2 pool-
sleep 3
kubectl get pods -n agents
#---
# Left out, since the recording cluster's nodes are not Docker containers:
# docker ps -a --filter name=worker2
#---
kubectl delete pod -n agents --force \
  --field-selector spec.nodeName=devops-cluster-worker2
#---
sleep 4
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
kubectl get daemonset/edge-agent -n agents
