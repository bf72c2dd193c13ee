# A rollout that sticks, and the ways out of it
kubectl create ns lab
#---
cat > agent.yaml <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  namespace: lab
  labels:
    team: ops
  annotations:
    kubernetes.io/change-cause: first
spec:
  updateStrategy:
    rollingUpdate:
      maxUnavailable: 34%
  selector:
    matchLabels:
      app: agent
  template:
    metadata:
      labels:
        app: agent
    spec:
      tolerations:
        - operator: Exists
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl apply -f agent.yaml --record 2>&1 | tail -1; kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
kubectl set image -n lab daemonset agent main=busybox:nope; sleep 6; kubectl get ds -n lab -o wide
#---
kubectl get pods -n lab --no-headers | awk '{print $2, $3}' | sort
#---
kubectl rollout status -n lab daemonset agent --timeout=1s
#---
kubectl get pods -n lab --field-selector status.phase=Pending -o jsonpath='{.items[0].status.containerStatuses[0].image}{" "}{.items[0].status.containerStatuses[0].started}{"\n"}'
#---
kubectl describe ds agent -n lab | grep -E 'Number|Pods Status|Annotations|change-cause'
#---
kubectl rollout history ds agent -n lab
#---
kubectl rollout undo ds agent -n lab -o name; kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
kubectl diff -f agent.yaml | grep -E '^[-+] ' | grep -v last-applied | cut -c1-90
#---
kubectl patch ds agent -n lab -p '{"spec":{"template":{"spec":{"serviceAccountName":"ghost"}}}}'; sleep 5; kubectl get ds -n lab
#---
kubectl get ds agent -n lab -o json | jq -c .status
#---
kubectl create sa ghost -n lab; kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
kubectl patch ds agent -n lab -p '{"spec":{"template":{"spec":{"serviceAccountName":null}}}}'; kubectl get ds agent -n lab -o jsonpath='{.spec.template.spec.serviceAccountName} {.metadata.generation}{"\n"}'
#---
kubectl patch ds agent -n lab --type=json -p '[{"op":"replace","path":"/spec/selector/matchLabels/app","value":"x"}]'
#---
kubectl patch ds agent -n lab --type=json -p '[{"op":"test","path":"/spec/minReadySeconds","value":3}]'
#---
kubectl patch ds agent -n lab --type=json -p '{"op":"remove"}'
#---
kubectl patch ds agent -n lab -p '[{"op":"remove","path":"/spec/template/spec/tolerations"}]'
#---
kubectl patch ds agent -n lab -p '{"spec":{"replicas":2}}'
#---
kubectl patch ds agent -n lab -p '{"spec":{"template":{"spec":{"containers":[{"image":"busybox:1.37"}]}}}}'
#---
kubectl patch ds agent -n lab -p '{"spec":{"template":{"metadata":{"labels":{"app":"other"}}}}}'
#---
KUBE_EDITOR='sed -i s/maxSurge:.0/maxSurge:\ 1/' kubectl edit ds agent -n lab 2>&1 | sed 's/kubectl-edit-[0-9]*/kubectl-edit/' | head -3
#---
kubectl set env ds/agent -n lab --from=configmap/none
#---
kubectl set env ds/agent -n lab A
#---
kubectl set resources ds/agent -n lab --requests=cpu=2 --limits=cpu=1
#---
kubectl set resources ds/agent -n lab --requests=cpu=lots
#---
kubectl set image ds -n lab --all main=busybox:1.37 --dry-run=server
#---
kubectl set image -f agent.yaml main=busybox:1.37 --local -o name
#---
kubectl set selector ds/agent app=x -n lab
#---
kubectl get controllerrevision -n lab --sort-by=.revision -o jsonpath='{.items[-1].data}{"\n"}'
#---
kubectl delete ds/agent -n lab --cascade=false; sleep 2; kubectl get pods,controllerrevisions -n lab -o custom-columns=KIND:.kind,OWNER:.metadata.ownerReferences --no-headers | uniq -c
#---
sed 's/1.36/1.35/' agent.yaml | kubectl create -f - --save-config; kubectl rollout status ds/agent -n lab --timeout=60s | tail -1; kubectl rollout history ds/agent -n lab
