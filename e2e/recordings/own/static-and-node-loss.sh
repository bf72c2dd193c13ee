# Static Pods, and a Node that is deleted while its machine runs
kubectl create ns lab
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  namespace: lab
spec:
  selector:
    matchLabels:
      app: agent
  template:
    metadata:
      labels:
        app: agent
    spec:
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
docker exec -i devops-cluster-worker sh -c 'cat > /etc/kubernetes/manifests/hello.yaml' <<'EOF'
apiVersion: v1
kind: Pod
metadata:
  name: hello
  namespace: lab
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: main
      image: busybox:1.36
      command: ["sh", "-c", "echo static; sleep 9999"]
EOF
#---
sleep 6; kubectl get pods -n lab -o wide
#---
kubectl get pod hello-devops-cluster-worker -n lab -o jsonpath='{.metadata.ownerReferences[0].kind} {.metadata.annotations.kubernetes\.io/config\.source} {.spec.tolerations}{"\n"}'
#---
kubectl logs hello-devops-cluster-worker -n lab
#---
kubectl drain devops-cluster-worker --ignore-daemonsets --dry-run=client --pod-selector='!k8s-app,!app' 2>&1 | grep -c hello
#---
docker exec devops-cluster-worker rm /etc/kubernetes/manifests/hello.yaml; sleep 6; kubectl get pods -n lab
#---
docker exec devops-cluster-control-plane ls /etc/kubernetes/manifests
#---
kubectl get pods -n kube-system -l tier=control-plane -o custom-columns=NAME:.metadata.name,OWNER:.metadata.ownerReferences[*].kind,PRIORITY:.spec.priorityClassName
#---
kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Node
metadata:
  name: paper
  labels: {kubernetes.io/os: linux}
EOF
#---
sleep 6; kubectl get nodes
#---
kubectl get node paper -o jsonpath='{.spec}{"\n"}'
#---
kubectl get ds -A
#---
kubectl get pods -A --field-selector status.phase=Pending -o wide
#---
kubectl describe node paper | sed -n '1,/^Addresses/p'
#---
kubectl delete node paper
#---
kubectl delete node devops-cluster-worker2; sleep 3; kubectl get ds -A
#---
kubectl get pods -n lab -o wide
#---
docker restart devops-cluster-worker2; sleep 14; kubectl get nodes
#---
kubectl get ds -A
#---
kubectl get node devops-cluster-worker2 -o jsonpath='{.metadata.labels}{"\n"}{.spec.podCIDR}{"\n"}'
#---
kubectl get events --field-selector involvedObject.name=paper -o custom-columns=REASON:.reason,MESSAGE:.message
#---
kubectl describe node devops-cluster-worker | sed -n '/^Lease/,/^Conditions/p'
#---
kubectl get node devops-cluster-worker -o jsonpath='{.status.addresses}{"\n"}{.status.daemonEndpoints}{"\n"}{.status.nodeInfo.kubeletVersion}{"\n"}'
