# Surging, waiting to be available, and updating by hand
kubectl create ns lab
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  namespace: lab
spec:
  minReadySeconds: 6
  updateStrategy:
    rollingUpdate:
      maxSurge: 100%
      maxUnavailable: 0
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
kubectl wait pod -n lab -l app=agent --for=create --timeout=20s >/dev/null; sleep 1; kubectl wait pod -n lab -l app=agent --for=condition=Ready; kubectl get ds -n lab
#---
kubectl rollout status ds/agent -n lab
#---
kubectl set env ds/agent -n lab V=2; sleep 4; kubectl get ds -n lab
#---
kubectl get pods -n lab -L pod-template-generation
#---
kubectl get ds agent -n lab -o jsonpath='{.status}{"\n"}'
#---
kubectl describe ds agent -n lab | head -13
#---
kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
kubectl patch ds agent -n lab -p '{"spec":{"minReadySeconds":0,"updateStrategy":{"type":"OnDelete"}}}'
#---
kubectl get ds agent -n lab -o jsonpath='{.spec.updateStrategy}{"\n"}'
#---
kubectl rollout restart ds/agent -n lab; sleep 3; kubectl get ds -n lab
#---
kubectl rollout status ds/agent -n lab
#---
kubectl get ds agent -n lab -o jsonpath='{.spec.template.metadata.annotations}{"\n"}'
#---
kubectl delete pod -n lab -l app=agent --field-selector spec.nodeName=devops-cluster-worker
#---
sleep 3; kubectl get ds -n lab
#---
kubectl rollout undo ds/agent -n lab; sleep 2; kubectl get ds -n lab
#---
kubectl rollout history ds/agent -n lab
#---
kubectl get pods -n lab -L pod-template-generation -o wide
#---
kubectl patch ds agent -n lab -p '{"spec":{"updateStrategy":{"type":"RollingUpdate","rollingUpdate":{"maxUnavailable":1}}}}'
#---
kubectl patch ds agent -n lab -p '{"spec":{"updateStrategy":{"type":"RollingUpdate","rollingUpdate":{"maxUnavailable":1,"maxSurge":0}}}}'; kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
kubectl delete controllerrevisions -n lab --all | wc -l; sleep 2; kubectl rollout history ds/agent -n lab
#---
kubectl patch ds agent -n lab -p '{"spec":{"template":{"spec":{"nodeSelector":{"none":"true"}}}}}'; sleep 4; kubectl get ds,pods -n lab
#---
kubectl get ds agent -n lab -o jsonpath='{.status}{"\n"}'
#---
kubectl patch ds agent -n lab --type=json -p='[{"op":"remove","path":"/spec/template/spec/nodeSelector/none"}]'; kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
kubectl rollout history ds/agent -n lab
#---
kubectl get events -n lab --field-selector involvedObject.kind=DaemonSet -o custom-columns=REASON:.reason,FROM:.source.component --no-headers | sort -u
#---
POD=$(kubectl get pods -n lab -l app=agent --field-selector spec.nodeName=devops-cluster-worker -o jsonpath='{.items[0].metadata.name}')
#---
kubectl set image pod/$POD -n lab main=busybox:1.37; sleep 5; kubectl get pod $POD -n lab; kubectl get ds -n lab
#---
kubectl get events -n lab --field-selector involvedObject.name=$POD -o custom-columns=REASON:.reason,MESSAGE:.message
#---
kubectl label pod $POD -n lab controller-revision-hash=x --overwrite; sleep 4; kubectl get pod $POD -n lab
