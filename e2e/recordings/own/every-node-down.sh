# With no node Ready, the node controller evicts nothing. It begins once one node is back.
kubectl create namespace lab
kubectl apply -f - <<END
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: lab}
spec:
  nodeName: devops-cluster-worker2
  tolerations:
    - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 15}
  containers: [{name: web, image: registry.k8s.io/pause:3.10}]
END
kubectl wait pod/web -n lab --for=condition=Ready --timeout=60s
#---
kubectl delete node devops-cluster-control-plane
docker stop devops-cluster-worker
docker stop devops-cluster-worker2
#---
sleep 80
kubectl get nodes
#---
kubectl get nodes -o custom-columns='NAME:.metadata.name,TAINTS:.spec.taints[*].key,EFFECTS:.spec.taints[*].effect'
#---
kubectl get pods -n lab
#---
kubectl get pod web -n lab -o jsonpath='{range .status.conditions[*]}{.type}={.status}{"\n"}{end}'
#---
kubectl get ds -n kube-system
#---
docker start devops-cluster-worker
sleep 38
kubectl get nodes
#---
kubectl get nodes -o custom-columns='NAME:.metadata.name,TAINTS:.spec.taints[*].key,EFFECTS:.spec.taints[*].effect'
#---
kubectl get pods -n lab
#---
kubectl get events -n lab --field-selector reason=TaintManagerEviction -o custom-columns=MESSAGE:.message
