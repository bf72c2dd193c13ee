# The lesson "Why is DESIRED 1?", from the step one-of-two. Written by scripts/lesson-scenarios.mjs.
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
# Step: one-of-two
#---
sleep 4
kubectl rollout status daemonset/node-agent -n agents --timeout=60s >/dev/null
#---
kubectl get nodes
#---
kubectl get ds node-agent -n agents
#---
kubectl describe ds node-agent -n agents | tail -4
#---
# Step: find-the-taint
#---
kubectl get pods -n agents -o custom-columns=NODE:.spec.nodeName
#---
kubectl describe node devops-cluster-control-plane | grep Taints
#---
kubectl get daemonset/node-agent -n agents
#---
# Step: tolerate-master
#---
kubectl patch ds node-agent -n agents -p '
spec:
  template:
    spec:
      tolerations:
        - key: node-role.kubernetes.io/master
          effect: NoSchedule'
#---
sleep 6
kubectl rollout status daemonset/node-agent -n agents --timeout=60s >/dev/null
#---
kubectl describe pods -n agents | grep master
#---
kubectl get daemonset/node-agent -n agents
