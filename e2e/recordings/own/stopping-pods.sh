# Grace periods, hooks, finalizers and a namespace that will not go
kubectl create ns lab
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: slow
  namespace: lab
spec:
  selector:
    matchLabels:
      app: slow
  template:
    metadata:
      labels:
        app: slow
    spec:
      terminationGracePeriodSeconds: 8
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - echo started; sleep 9999
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: held
  namespace: lab
  finalizers:
    - example.com/hold
spec:
  selector:
    matchLabels:
      app: held
  template:
    metadata:
      labels:
        app: held
      finalizers:
        - example.com/hold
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
  name: hook
  namespace: lab
spec:
  selector:
    matchLabels:
      app: hook
  template:
    metadata:
      labels:
        app: hook
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
          lifecycle:
            postStart:
              exec:
                command:
                  - sh
                  - -c
                  - echo no; exit 1
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: last
  namespace: lab
spec:
  selector:
    matchLabels:
      app: last
  template:
    metadata:
      labels:
        app: last
    spec:
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - echo disk full > /dev/termination-log; exit 9
EOF
#---
kubectl rollout status ds/slow -n lab --timeout=60s | tail -1; kubectl rollout status ds/held -n lab --timeout=60s | tail -1
#---
POD=$(kubectl get pods -n lab -l app=slow --field-selector spec.nodeName=devops-cluster-worker -o jsonpath='{.items[0].metadata.name}')
#---
kubectl delete pod $POD -n lab --wait=false; sleep 2; kubectl get pods -n lab -l app=slow
#---
kubectl get ds slow -n lab
#---
kubectl describe pod $POD -n lab | grep -E '^(Status|Termination|Controlled)' | sed 's/lasts.*//'
#---
kubectl get pod $POD -n lab -o jsonpath='{.metadata.deletionGracePeriodSeconds} {.status.phase}{"\n"}'
#---
kubectl logs $POD -n lab; kubectl exec $POD -n lab -- echo alive
#---
kubectl wait --for=delete pod/$POD -n lab --timeout=20s
#---
kubectl delete pod -n lab -l app=slow --now
#---
kubectl delete pod -n lab -l app=slow --grace-period=0 --dry-run=server | wc -l
#---
kubectl delete pod -n lab -l app=slow --force --grace-period=5
#---
HELD=$(kubectl get pods -n lab -l app=held --field-selector spec.nodeName=devops-cluster-worker -o jsonpath='{.items[0].metadata.name}')
#---
kubectl delete pod $HELD -n lab --timeout=4s
#---
kubectl get pods -n lab -l app=held
#---
kubectl get pod $HELD -n lab -o jsonpath='{.status.phase} {.metadata.deletionGracePeriodSeconds} {.status.containerStatuses[0].state.terminated.reason}{"\n"}'
#---
kubectl get ds held -n lab
#---
kubectl patch pod $HELD -n lab --type=json -p '[{"op":"add","path":"/metadata/finalizers/-","value":"example.com/more"}]'
#---
kubectl patch pod $HELD -n lab -p '{"metadata":{"finalizers":null}}'
#---
kubectl get pods -n lab -l app=last -o jsonpath='{.items[0].status.containerStatuses[0].lastState.terminated.message}'
#---
kubectl get events -n lab --field-selector reason=FailedPostStartHook -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort -u
#---
kubectl delete ds held -n lab --wait=false; sleep 2; kubectl get ds held -n lab
#---
kubectl get ds held -n lab -o jsonpath='{.metadata.generation} {.metadata.finalizers}{"\n"}'
#---
kubectl delete ns lab --wait=false; sleep 19; kubectl get ns lab
#---
kubectl get ns lab -o jsonpath='{range .status.conditions[*]}{.type}={.status} {.message}{"\n"}{end}'
#---
kubectl create cm late -n lab
#---
kubectl get ds,pods -n lab
