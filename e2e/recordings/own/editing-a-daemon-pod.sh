# What can be done to a daemon Pod by hand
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
kubectl rollout status ds/agent -n lab --timeout=40s >/dev/null; sleep 2
POD=$(kubectl get pods -n lab --field-selector spec.nodeName=devops-cluster-worker -o name)
kubectl get $POD -n lab -o jsonpath='{.metadata.ownerReferences[0].kind} {.metadata.generateName} {.status.qosClass}{"\n"}'
#---
kubectl patch $POD -n lab -p '{"spec":{"nodeName":"devops-cluster-worker2"}}' 2>&1 | head -1
#---
kubectl set env $POD -n lab A=b 2>&1 | head -1 | cut -c1-60
#---
kubectl set image $POD -n lab main=busybox:1.37
#---
sleep 6; kubectl get pods -n lab -o custom-columns=NODE:.spec.nodeName,IMAGE:.spec.containers[0].image,RESTARTS:.status.containerStatuses[0].restartCount --sort-by=.spec.nodeName
#---
kubectl get ds -n lab
#---
kubectl logs $POD -n lab --previous
#---
kubectl describe $POD -n lab | sed -n '/^Events/,$p' | grep -E 'Killing|Pull'
#---
kubectl label $POD -n lab controller-revision-hash=x
#---
kubectl label $POD -n lab controller-revision-hash=x pod-template-generation=9 --overwrite
#---
sleep 5; kubectl get pods -n lab -o custom-columns=NODE:.spec.nodeName,IMAGE:.spec.containers[0].image --sort-by=.spec.nodeName
#---
kubectl scale ds agent -n lab --replicas=5
#---
kubectl rollout pause ds/agent -n lab
#---
kubectl get ds agent -n lab --subresource=status
#---
kubectl expose ds agent -n lab --port 80
#---
kubectl exec ds/agent -n lab -- sh -c 'id -u; cat /var/run/secrets/kubernetes.io/serviceaccount/namespace; echo'
#---
kubectl exec ds/agent -n lab -c nope -- true
#---
kubectl exec ds/agent -n lab ls
#---
kubectl logs -n lab -l app=agent --prefix --tail=1 | sort -k4
#---
kubectl patch ds agent -n lab --subresource=status --type=merge -p '{"status":{"numberReady":9}}'
#---
sleep 2; kubectl get ds agent -n lab
#---
kubectl annotate pods -n lab --all note=hi
#---
kubectl get pods -n lab -L app,pod-template-generation
#---
kubectl delete pods -n lab -l app=agent --now
#---
sleep 4; kubectl get events -n lab --field-selector involvedObject.kind=DaemonSet -o custom-columns=REASON:.reason,TYPE:.type --no-headers | sort | uniq -c
#---
kubectl delete ds agent -n lab --cascade=foreground
#---
kubectl get all,controllerrevisions -n lab
