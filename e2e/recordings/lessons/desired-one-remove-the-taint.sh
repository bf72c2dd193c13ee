# The lesson "Why is DESIRED 1?", from the step remove-the-taint. Written by scripts/lesson-scenarios.mjs.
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
# Step: remove-the-taint
#---
sleep 4
kubectl rollout status daemonset/node-agent -n agents --timeout=60s >/dev/null
#---
kubectl create namespace shop
#---
kubectl create deployment web -n shop --image=nginx:1.27 --replicas=2
#---
sleep 4
kubectl rollout status daemonset/node-agent -n agents --timeout=60s >/dev/null
#---
kubectl taint nodes --all node-role.kubernetes.io/master-
#---
sleep 4
kubectl rollout status daemonset/node-agent -n agents --timeout=60s >/dev/null
#---
kubectl scale deployment web -n shop --replicas=6
#---
sleep 4
kubectl rollout status daemonset/node-agent -n agents --timeout=60s >/dev/null
#---
kubectl get pods -n shop -o custom-columns=NODE:.spec.nodeName
#---
kubectl get daemonset/node-agent -n agents
#---
# Step: restore-the-taint
#---
kubectl taint node devops-cluster-control-plane \
  node-role.kubernetes.io/master:NoSchedule
#---
kubectl delete pods -n shop \
  --field-selector spec.nodeName=devops-cluster-control-plane
#---
sleep 4
kubectl rollout status daemonset/node-agent -n agents --timeout=60s >/dev/null
#---
kubectl get daemonset/node-agent -n agents
