# The lesson "On call: KubeDaemonSetMisScheduled", from the step paged. Written by scripts/lesson-scenarios.mjs.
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
# Step: paged
#---
# Left out, since it only lets time pass:
# sleep 6m
#---
sleep 4
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
kubectl taint node devops-cluster-worker2 dedicated=ingress:NoSchedule
#---
kubectl annotate ds edge-agent -n agents owner=platform
#---
# Left out, since it only lets time pass:
# sleep 17m
#---
# Step: rules-and-labels
#---
sleep 4
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
kubectl get ds edge-agent -n agents -o jsonpath='
selector: {.spec.template.spec.nodeSelector}
affinity: {.spec.template.spec.affinity}
'
#---
kubectl get nodes -L pool
#---
kubectl get daemonset/edge-agent -n agents
#---
# Step: stuck-or-staying
#---
kubectl get pods -n agents --sort-by=.spec.nodeName -o custom-columns='NODE:.spec.nodeName,DELETED:.metadata.deletionTimestamp,FINALIZERS:.metadata.finalizers'
#---
kubectl get nodes
#---
kubectl get nodes -o custom-columns='NAME:.metadata.name,TAINTS:.spec.taints[*].key'
#---
kubectl get daemonset/edge-agent -n agents
#---
# Step: clear-the-alert
#---
kubectl patch ds edge-agent -n agents -p '
spec:
  template:
    spec:
      tolerations:
        - {key: dedicated, value: ingress, effect: NoSchedule}'
#---
sleep 6
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
kubectl get daemonset/edge-agent -n agents
