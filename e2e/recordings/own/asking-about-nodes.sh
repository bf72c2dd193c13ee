# Labels, taints and affinity on numbers
kubectl create namespace lab
#---
kubectl label nodes devops-cluster-worker cores=8 zone=a; kubectl label nodes devops-cluster-worker2 cores=32
#---
kubectl get nodes -L cores,zone
#---
kubectl get nodes -l 'cores in (8,16),!gpu' -o name
#---
kubectl get nodes -l 'cores>10'
#---
kubectl get nodes -l 'zone=a b'
#---
kubectl label nodes -l '!node-role.kubernetes.io/control-plane' node-role.kubernetes.io/worker=
#---
kubectl get nodes
#---
kubectl label node devops-cluster-worker 'bad key=1'
#---
kubectl label node devops-cluster-worker nope-
#---
kubectl label node devops-cluster-worker --list | sort
#---
cat > big.yaml <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: big
  namespace: lab
spec:
  selector:
    matchLabels:
      app: big
  template:
    metadata:
      labels:
        app: big
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - {key: cores, operator: Gt, values: ["16"]}
              - matchFields:
                  - {key: metadata.name, operator: In, values: [devops-cluster-control-plane]}
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 5
              preference:
                matchExpressions:
                  - {key: zone, operator: Exists}
      containers:
        - name: main
          image: busybox:1.36
          command: ["sh", "-c", "trap exit TERM; echo up on $NODE; sleep 100000 & wait"]
          env:
            - name: NODE
              valueFrom: {fieldRef: {fieldPath: spec.nodeName}}
EOF
kubectl apply -f big.yaml
#---
kubectl rollout status ds/big -n lab --timeout=40s >/dev/null; sleep 2
kubectl get pods -n lab -o wide
#---
kubectl get pods -n lab -o jsonpath='{.items[0].spec.affinity}{"\n"}'
#---
kubectl taint nodes --all maintenance=soon:PreferNoSchedule
#---
kubectl taint nodes devops-cluster-worker2 maintenance=now:PreferNoSchedule
#---
kubectl taint nodes devops-cluster-worker2 maintenance=now:Noexecute
#---
kubectl taint nodes devops-cluster-worker2 a=1:NoSchedule a=2:NoSchedule
#---
kubectl get nodes -o go-template='{{range .items}}{{.metadata.name}}{{range .spec.taints}} {{.key}}:{{.effect}}{{end}}{{"\n"}}{{end}}'
#---
kubectl taint nodes devops-cluster-worker2 maintenance=now:NoExecute; sleep 5; kubectl get ds,pods -n lab
#---
kubectl describe node devops-cluster-worker2 | grep -A2 Taints
#---
kubectl taint nodes --all maintenance-
#---
kubectl patch ds big -n lab --type=json -p '[{"op":"replace","path":"/spec/template/spec/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms/0/matchExpressions/0/values/0","value":"many"}]'
#---
sleep 5; kubectl get ds -n lab
#---
kubectl patch ds big -n lab --type=json -p '[{"op":"remove","path":"/spec/template/spec/tolerations"}]'
#---
kubectl cordon -l cores; kubectl get nodes --field-selector spec.unschedulable=true
#---
kubectl drain devops-cluster-worker --dry-run=client --ignore-daemonsets
#---
kubectl drain devops-cluster-worker --dry-run=server
#---
kubectl uncordon devops-cluster-worker devops-cluster-worker2 devops-cluster-control-plane
#---
kubectl get pods -A -o json | jq -r '.items[] | select(.metadata.ownerReferences[]?.kind == "DaemonSet") | .spec.nodeName' | sort | uniq -c
#---
kubectl wait --for=condition=Ready nodes --all --timeout=5s
