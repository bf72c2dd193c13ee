# The lesson "On call: KubeDaemonSetMisScheduled", from the step controller-down. Written by scripts/lesson-scenarios.mjs.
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
# Step: controller-down
#---
sleep 4
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
docker exec devops-cluster-control-plane mv /etc/kubernetes/manifests/kube-controller-manager.yaml /root/
#---
sleep 15
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
kubectl label node devops-cluster-worker2 pool-
#---
# Left out, since it only lets time pass:
# sleep 20m
#---
kubectl get nodes -L pool
#---
kubectl get ds edge-agent -n agents
#---
kubectl get pods -n kube-system -l tier=control-plane
#---
docker exec devops-cluster-control-plane \
  mv /root/kube-controller-manager.yaml /etc/kubernetes/manifests/
#---
sleep 15
kubectl rollout status daemonset/edge-agent -n agents --timeout=60s >/dev/null
#---
kubectl get daemonset/edge-agent -n agents
