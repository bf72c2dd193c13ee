# Security labels, service accounts and priorities that are not there
kubectl create namespace lab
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
      hostNetwork: true
      hostPID: true
      serviceAccountName: agent
      priorityClassName: agents
      containers:
        - name: main
          image: busybox:1.36
          command: ["sh", "-c", "trap exit TERM; echo up on $NODE; sleep 100000 & wait"]
          env:
            - name: NODE
              valueFrom: {fieldRef: {fieldPath: spec.nodeName}}
EOF
kubectl apply -f agent.yaml
#---
sleep 3; kubectl get ds agent -n lab
#---
kubectl describe ds agent -n lab | grep FailedCreate | head -1 | sed 's/.*Error creating/Error creating/'
#---
kubectl create sa agent -n lab
#---
kubectl create priorityclass agents --value=2000000001
#---
kubectl create priorityclass agents --value=1000 --preemption-policy=Never --description='node agents'
#---
kubectl get priorityclass
#---
kubectl rollout restart ds/agent -n lab
#---
kubectl rollout status ds/agent -n lab --timeout=40s >/dev/null; sleep 2
kubectl get pods -n lab -o custom-columns=P:.spec.priority,POLICY:.spec.preemptionPolicy,SA:.spec.serviceAccountName,DNS:.spec.dnsPolicy
#---
kubectl get pods -n lab -o jsonpath='{range .items[0].spec.tolerations[*]}{.key}{"\n"}{end}'
#---
# on any node
kubectl exec -n lab ds/agent -- hostname
#---
kubectl label --dry-run=server ns lab pod-security.kubernetes.io/enforce=baseline
#---
kubectl label ns lab pod-security.kubernetes.io/enforce=strict
#---
kubectl label ns lab pod-security.kubernetes.io/warn=baseline pod-security.kubernetes.io/warn-version=v1.30
#---
kubectl set image ds/agent -n lab '*=busybox:1.37'
#---
kubectl rollout status ds/agent -n lab --timeout=40s >/dev/null; sleep 2
kubectl set image ds/agent -n lab wrong=busybox:1.37
#---
kubectl set env ds/agent -n lab --list
#---
kubectl set serviceaccount ds/agent -n lab default --dry-run=client -o name
#---
kubectl patch priorityclass agents -p '{"value":5}'
#---
kubectl delete priorityclass system-node-critical
#---
kubectl create quota small -n lab --hard=pods=2,count/daemonsets.apps=1
#---
sleep 2; kubectl describe quota small -n lab
#---
sed 's/name: agent$/name: second/; s/app: agent/app: second/' agent.yaml | kubectl create -f - 2>&1 | grep -v ^Warning
#---
kubectl create pdb agents -n lab --selector=app=agent --min-available=1; sleep 2; kubectl get pdb -n lab
#---
kubectl run probe --image=busybox:1.36 -- sleep 5
#---
kubectl delete namespace kube-system
#---
kubectl explain ds.spec.updateStrategy.type
#---
kubectl explain daemonset.spec.replicas
#---
kubectl api-resources --api-group=apps -o name
#---
kubectl get daemonsets.apps,ds.extensions -n lab
#---
kubectl auth can-i delete daemonsets -n lab
