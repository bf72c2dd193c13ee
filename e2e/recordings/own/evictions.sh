# NoExecute with a time limit, the eviction API and a drain
kubectl create ns lab
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: brief
  namespace: lab
spec:
  selector:
    matchLabels:
      app: brief
  template:
    metadata:
      labels:
        app: brief
    spec:
      tolerations:
        - key: repair
          operator: Exists
          effect: NoExecute
          tolerationSeconds: 8
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: plain
  namespace: lab
spec:
  selector:
    matchLabels:
      app: plain
  template:
    metadata:
      labels:
        app: plain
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
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: stays
  namespace: lab
spec:
  selector:
    matchLabels:
      app: stays
  template:
    metadata:
      labels:
        app: stays
    spec:
      tolerations:
        - key: repair
          value: disk
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Pod
metadata:
  name: bare
  namespace: lab
spec:
  nodeName: devops-cluster-worker
  volumes:
    - name: tmp
      emptyDir: {}
  containers:
    - name: main
      image: busybox:1.36
      command:
        - sh
        - -c
        - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl rollout status ds/brief -n lab --timeout=60s | tail -1; kubectl rollout status ds/stays -n lab --timeout=60s | tail -1; kubectl rollout status ds/plain -n lab --timeout=60s | tail -1
#---
kubectl drain devops-cluster-worker
#---
kubectl drain devops-cluster-worker --ignore-daemonsets --force --pod-selector='!k8s-app'
#---
kubectl drain devops-cluster-worker --ignore-daemonsets --force --delete-emptydir-data --pod-selector='!k8s-app,!app'
#---
kubectl get ds -n lab; kubectl get nodes
#---
kubectl delete pod -n lab -l app=plain --field-selector spec.nodeName=devops-cluster-worker; sleep 3; kubectl get pods -n lab -l app=plain -o wide
#---
kubectl uncordon devops-cluster-worker
#---
OLD=$(kubectl get pods -n lab -l app=brief --field-selector spec.nodeName=devops-cluster-worker2 -o jsonpath='{.items[0].metadata.name}')
#---
kubectl taint node devops-cluster-worker2 repair=disk:NoExecute; sleep 4; kubectl get ds -n lab
#---
kubectl get ds -n loki; kubectl get ds -n monitoring
#---
sleep 9; kubectl get pod $OLD -n lab
#---
kubectl get pods -n lab -o wide
#---
kubectl get events -n lab --field-selector reason=TaintManagerEviction -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort -u
#---
kubectl taint node devops-cluster-worker2 repair=cpu:NoExecute --overwrite; sleep 4; kubectl get ds stays -n lab
#---
kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Pod
metadata:
  name: forced
  namespace: lab
spec:
  nodeName: devops-cluster-worker2
  containers:
    - name: main
      image: busybox:1.36
      command:
        - sh
        - -c
        - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Pod
metadata:
  name: picky
  namespace: lab
spec:
  nodeName: devops-cluster-worker
  nodeSelector:
    disk: ssd
  containers:
    - name: main
      image: busybox:1.36
      command:
        - sh
        - -c
        - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Pod
metadata:
  name: greedy
  namespace: lab
spec:
  nodeName: devops-cluster-worker
  containers:
    - name: main
      image: busybox:1.36
      command:
        - sh
        - -c
        - trap exit TERM; sleep 100000 & wait
      resources:
        requests:
          cpu: "3"
EOF
#---
sleep 4; kubectl get pods -n lab forced picky greedy
#---
kubectl get pod picky greedy -n lab -o jsonpath='{range .items[*]}{.status.phase} {.status.reason} {.status.message}{"\n"}{end}'
#---
kubectl describe pod picky -n lab
#---
kubectl taint node devops-cluster-worker2 repair-
#---
POD=$(kubectl get pods -n lab -l app=plain --field-selector spec.nodeName=devops-cluster-worker -o jsonpath='{.items[0].metadata.name}')
#---
echo "{\"apiVersion\":\"policy/v1\",\"kind\":\"Eviction\",\"metadata\":{\"name\":\"$POD\",\"namespace\":\"lab\"}}" | kubectl create --raw /api/v1/namespaces/lab/pods/$POD/eviction -f -
#---
kubectl taint node devops-cluster-worker node.kubernetes.io/disk-pressure:NoSchedule; sleep 2; kubectl get node devops-cluster-worker -o jsonpath='{.spec.taints}{"\n"}'
#---
kubectl create pdb plain -n lab --selector=app=plain --max-unavailable=1; sleep 2; kubectl describe pdb plain -n lab
#---
kubectl get leases -n kube-node-lease
