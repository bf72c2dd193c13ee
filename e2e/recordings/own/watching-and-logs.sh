# Watches, followed logs and one-off Pods
kubectl create ns lab; kubectl config set-context --current --namespace=lab
#---
cat > agent.yaml <<'EOF'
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
            - trap exit TERM; i=0; while true; do i=$((i+1)); echo "line $i"; [ $i = 3 ] && sleep 9999 & wait; done
EOF
#---
kubectl apply -f agent.yaml; timeout 6 kubectl get pods -w -l app=agent --field-selector spec.nodeName=devops-cluster-worker --no-headers | awk '{print $2, $3}' | uniq
#---
kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
POD=$(kubectl get pods -n lab -l app=agent --field-selector spec.nodeName=devops-cluster-worker -o jsonpath='{.items[0].metadata.name}')
#---
kubectl logs $POD --since=1h; kubectl logs $POD --limit-bytes=9
#---
timeout 2 kubectl logs -f $POD --tail=2
#---
kubectl logs -l app=agent --max-log-requests=1 -f
#---
kubectl logs $POD --since=soon
#---
kubectl logs $POD -l app=agent
#---
kubectl logs daemonset/agent --tail 1
#---
kubectl logs svc/nope
#---
kubectl exec $POD -- ps | awk '{print $1}' | head -2
#---
kubectl exec $POD
#---
kubectl exec $POD -it -- echo hi
#---
kubectl exec -n lab $POD -- sh -c 'kill 1'; sleep 4; kubectl get pod $POD
#---
kubectl get pod $POD -o jsonpath='{.status.containerStatuses[0].lastState.terminated.reason}{"\n"}'
#---
kubectl describe pod $POD | sed -n '/State:/,/Restart Count/p'
#---
kubectl events --for pod/$POD | awk '{print $2, $3}'
#---
kubectl get events --sort-by=.lastTimestamp --field-selector involvedObject.kind=DaemonSet -o wide
#---
kubectl get events --field-selector reason=Scheduled -o json | jq '.items[0] | {type, reason, action, reportingComponent, source, count}'
#---
(sleep 1; kubectl delete pod $POD >/dev/null) & timeout 7 kubectl get ds agent -w --no-headers | awk '{print $2, $3, $4}' | uniq; wait
#---
kubectl run tmp --image=busybox:1.36 --rm -i --restart=Never -q -- sh -c 'sleep 0; echo once' </dev/null 2>/dev/null
#---
echo hello > note.txt; POD=$(kubectl get pods -n lab -l app=agent --field-selector spec.nodeName=devops-cluster-worker -o jsonpath='{.items[0].metadata.name}'); kubectl cp note.txt $POD:/tmp/note.txt; kubectl exec $POD -- cat /tmp/note.txt
#---
kubectl cp $POD:/tmp/note.txt back.txt; cat back.txt
#---
kubectl debug node/devops-cluster-worker --image=busybox:1.36 --profile=general -- sleep 100 | sed 's/-worker-.* with/ with/'
#---
kubectl wait --for=condition=Ready=false pod/$POD --timeout=1s
#---
kubectl wait --for=jsonpath='{.status.phase}'=Running pod -l app=agent
#---
kubectl wait --for=condition=Ready pod -l app=none
#---
kubectl wait --for=condition=Ready nodes --all
#---
kubectl get pods -l app=agent -o custom-columns='NODE:.spec.nodeName,RESTARTS:.status.containerStatuses[*].restartCount,HASH:.metadata.labels.controller-revision-hash' --sort-by=.spec.nodeName
#---
kubectl get pods --sort-by=.nope
#---
kubectl get ds agent -o yaml | grep -A3 -E '^  (selector|updateStrategy)'
#---
kubectl get ds agent --subresource=scale
