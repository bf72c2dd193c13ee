# History, change-cause and going back
kubectl create ns lab
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  namespace: lab
spec:
  revisionHistoryLimit: 2
  updateStrategy:
    rollingUpdate:
      maxUnavailable: 100%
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
kubectl annotate ds agent -n lab kubernetes.io/change-cause="first try"
#---
kubectl set env ds/agent -n lab LEVEL=debug REGION=eu
#---
kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
kubectl set env ds/agent -n lab --list
#---
kubectl set image ds/agent -n lab '*=busybox:1.37' --record
#---
kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
kubectl rollout history ds/agent -n lab
#---
kubectl rollout history ds/agent -n lab --revision=2
#---
kubectl rollout history ds/agent -n lab --revision=9
#---
kubectl rollout undo ds/agent -n lab --dry-run=client
#---
kubectl rollout undo ds/agent -n lab --dry-run=server
#---
kubectl rollout undo ds/agent -n lab --to-revision=1
#---
kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
kubectl rollout undo ds/agent -n lab --to-revision=4
#---
kubectl rollout undo ds/agent -n lab --to-revision=77
#---
kubectl set resources ds agent -n lab -c main --limits=cpu=200m,memory=64Mi --requests=cpu=10m
#---
kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
sleep 2; kubectl rollout history ds -n lab
#---
kubectl get controllerrevisions -n lab -o custom-columns=REV:.revision,OWNER:.metadata.ownerReferences[0].kind --sort-by=.revision
#---
kubectl rollout history ds/agent -n lab --revision=5 -o yaml
#---
kubectl rollout pause ds/agent -n lab
#---
kubectl rollout resume ds/agent -n lab
#---
kubectl rollout status ds/agent -n lab --revision=1
#---
kubectl rollout restart ds -n lab -l app=agent
#---
kubectl rollout restart ds -n lab
#---
kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
kubectl scale ds/agent -n lab --replicas=0
#---
kubectl describe controllerrevision -n lab | grep -E '^(Kind|Revision|API)' | sort
#---
kubectl set env ds/agent -n lab LEVEL- --dry-run=client -o jsonpath='{.spec.template.spec.containers[0].env}{"\n"}'
#---
kubectl set image ds/agent -n lab nope=busybox
