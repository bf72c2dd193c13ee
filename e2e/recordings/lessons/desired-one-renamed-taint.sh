# The lesson "Why is DESIRED 1?", from the step renamed-taint. Written by scripts/lesson-scenarios.mjs.
#---
kubectl label node devops-cluster-control-plane node-role.kubernetes.io/master=
#---
kubectl taint node devops-cluster-control-plane node-role.kubernetes.io/master:NoSchedule
#---
kubectl taint node devops-cluster-control-plane node-role.kubernetes.io/control-plane-
#---
docker stop devops-cluster-worker2
#---
kubectl delete node devops-cluster-worker2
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
kubectl apply -f node-agent.yaml
#---
# Step: renamed-taint
#---
sleep 4
kubectl rollout status daemonset/node-agent -n agents --timeout=60s >/dev/null
#---
kubectl taint node devops-cluster-control-plane node-role.kubernetes.io/control-plane:NoSchedule node-role.kubernetes.io/master-
kubectl label node devops-cluster-control-plane node-role.kubernetes.io/master-
#---
sed -i 's|^      containers:|      tolerations:\n        - key: node-role.kubernetes.io/master\n          effect: NoSchedule\n&|' node-agent.yaml
#---
kubectl apply -f node-agent.yaml
#---
sleep 5
kubectl rollout status daemonset/node-agent -n agents --timeout=60s >/dev/null
#---
kubectl get ds node-agent -n agents
#---
kubectl taint nodes --all node-role.kubernetes.io/master-
#---
kubectl describe node devops-cluster-control-plane | grep Taints
#---
sed -i 's|kubernetes.io/master|kubernetes.io/control-plane|' node-agent.yaml
kubectl apply -f node-agent.yaml
#---
sleep 6
kubectl rollout status daemonset/node-agent -n agents --timeout=60s >/dev/null
#---
kubectl get ds promtail -n loki \
  -o jsonpath='{range ..tolerations[*]}{.key}{"\n"}{end}'
#---
kubectl get daemonset/node-agent -n agents
