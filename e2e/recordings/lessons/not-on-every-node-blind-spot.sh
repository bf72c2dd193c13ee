# The lesson "Not running on every node", from the step blind-spot. Written by scripts/lesson-scenarios.mjs.
#---
cat > missing.sh <<'END_OF_FILE'
# Prints the nodes that have no node-agent Pod.
nodes() {
  kubectl get nodes --no-headers -o custom-columns=NAME:.metadata.name
}
covered() {
  kubectl get pods -n agents -l app=node-agent --no-headers \
    -o custom-columns=NODE:.spec.nodeName
}
comm -23 <(nodes | sort) <(covered | sort)
END_OF_FILE
#---
cat > node-agent.yaml <<'END_OF_FILE'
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
      nodeSelector:
        kubernetes.io/os: linux
      tolerations:
        - key: node-role.kubernetes.io/control-plane
          operator: Exists
          effect: NoSchedule
      containers:
        - name: agent
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap 'exit 0' TERM; echo auditing; sleep 86400 & wait
          resources:
            requests:
              cpu: 50m
              memory: 16Mi
          volumeMounts:
            - name: varlog
              mountPath: /var/log
              readOnly: true
      volumes:
        - name: varlog
          hostPath:
            path: /var/log
            type: Directory
END_OF_FILE
#---
kubectl create namespace agents
#---
# Step: blind-spot
#---
kubectl taint node devops-cluster-worker2 workload=payments:NoSchedule
#---
kubectl apply -f node-agent.yaml
#---
sleep 4
kubectl rollout status daemonset/node-agent -n agents --timeout=60s >/dev/null
#---
kubectl get ds node-agent -n agents
#---
# Step: compare-lists
#---
kubectl get nodes --no-headers \
  -o custom-columns=NAME:.metadata.name | sort | tee nodes.txt
#---
kubectl get pods -n agents -l app=node-agent --no-headers \
  -o custom-columns=NODE:.spec.nodeName | sort | tee covered.txt
#---
comm -23 nodes.txt covered.txt
#---
bash missing.sh
#---
kubectl get daemonset/node-agent -n agents
#---
# Step: taint
#---
kubectl get node devops-cluster-worker2
#---
kubectl describe node devops-cluster-worker2 | sed -n '/^Labels/,/^Unschedulable/p'
#---
kubectl patch ds node-agent -n agents --type=json -p '[{
  "op": "add", "path": "/spec/template/spec/tolerations/-",
  "value": {"key": "workload", "value": "payments", "effect": "NoSchedule"}}]'
#---
sleep 7
kubectl rollout status daemonset/node-agent -n agents --timeout=60s >/dev/null
#---
kubectl get daemonset/node-agent -n agents
