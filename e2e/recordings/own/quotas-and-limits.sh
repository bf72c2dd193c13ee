# A namespace with a budget
kubectl create ns lab
#---
kubectl create quota budget -n lab --hard=pods=3,requests.cpu=500m,limits.memory=256Mi,count/daemonsets.apps=2
#---
kubectl apply -n lab -f - <<'EOF'
apiVersion: v1
kind: LimitRange
metadata:
  name: defaults
spec:
  limits:
    - type: Container
      default: {memory: 64Mi}
      defaultRequest: {cpu: 50m}
      max: {memory: 128Mi}
      min: {cpu: 10m}
EOF
#---
sleep 2; kubectl describe limitrange -n lab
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
kubectl get quota -n lab
#---
kubectl describe quota budget -n lab
#---
kubectl describe ns lab
#---
kubectl get pods -n lab -o jsonpath='{range .items[*]}{.spec.containers[0].resources} {.status.qosClass} {.metadata.annotations}{"\n"}{end}'
#---
kubectl apply -f - <<'EOF'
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
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
          resources:
            limits:
              memory: 1Gi
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: third
  namespace: lab
spec:
  selector:
    matchLabels:
      app: third
  template:
    metadata:
      labels:
        app: third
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
sleep 2; kubectl get events -n lab --field-selector reason=FailedCreate -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort -u
#---
kubectl get ds -n lab
#---
kubectl run a -n lab --image=busybox:1.36 -- sleep 1000
#---
kubectl run b -n lab --image=busybox:1.36 -- sleep 1000
#---
kubectl get limitrange,resourcequota -n lab -o name
#---
kubectl delete ds big -n lab; kubectl delete quota --all -n lab
#---
kubectl create sa reader -n lab
#---
kubectl create clusterrole node-reader --verb=get,list --resource=nodes,daemonsets.apps
#---
kubectl create clusterrolebinding node-reader --clusterrole=node-reader --serviceaccount=lab:reader
#---
kubectl describe clusterrole node-reader
#---
kubectl get clusterrolebinding node-reader -o wide
#---
kubectl auth can-i list nodes --as=system:serviceaccount:lab:reader
#---
kubectl auth can-i delete ds -n lab --as=system:serviceaccount:lab:reader
#---
kubectl get pods -n lab --as=system:serviceaccount:lab:reader
#---
kubectl set serviceaccount ds agent reader -n lab
#---
kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
kubectl describe sa reader -n lab
#---
kubectl create priorityclass system-mine --value=5
#---
kubectl create priorityclass top --value=2000000000
#---
kubectl create priorityclass usual --value=10 --global-default --preemption-policy=Never; kubectl get pc
#---
kubectl describe pc system-node-critical
