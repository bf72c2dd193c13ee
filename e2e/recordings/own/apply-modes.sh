# Server-side apply, pruning, replacing and files
kubectl create ns lab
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
            - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl create -f agent.yaml
#---
kubectl apply -f agent.yaml
#---
kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
kubectl apply view-last-applied ds/agent -n lab
#---
kubectl apply -f agent.yaml -n other
#---
kubectl get -f agent.yaml
#---
kubectl describe -f agent.yaml | head -4
#---
kubectl apply --server-side -f agent.yaml
#---
kubectl set image ds/agent main=busybox:1.37 -n lab; kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
kubectl apply --server-side -f agent.yaml
#---
kubectl apply --server-side --force-conflicts -f agent.yaml -o name; kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
kubectl get ds agent -n lab --show-managed-fields -o jsonpath='{range .metadata.managedFields[*]}{.manager} {.operation} {.subresource}{"\n"}{end}' | sort
#---
sed 's/1.36/1.35/' agent.yaml | kubectl diff -f - | tail -n +4
#---
sed 's/name: agent/name: second/' agent.yaml | kubectl diff -f - | tail -n +4
#---
kubectl get ds agent -n lab -o yaml > saved.yaml; kubectl label ds agent -n lab tier=node; kubectl replace -f saved.yaml
#---
kubectl create -f saved.yaml
#---
kubectl replace --force -f agent.yaml
#---
kubectl apply -f nope.yaml
#---
kubectl apply agent.yaml
#---
mkdir -p dir/sub; cp agent.yaml dir/; kubectl create cm a -n lab --dry-run=client -o json > dir/sub/a.json; echo hi > dir/notes.txt; kubectl apply -f dir 2>/dev/null
#---
kubectl apply -R -f dir
#---
kubectl apply -f dir -R -l app=none
#---
echo '' | kubectl apply -f -
#---
sed 's/image:/imagee:/' agent.yaml | kubectl apply --validate=warn --dry-run=server -f - 2>&1 | tail -2 | cut -c1-200
#---
sed 's/kind: DaemonSet/kind: Daemonset/' agent.yaml | kubectl apply -f -
#---
printf 'spec:\n  minReadySeconds: 3\n' > patch.yaml; kubectl patch ds agent -n lab --patch-file patch.yaml -o jsonpath='{.spec.minReadySeconds}{"\n"}'
#---
kubectl patch -f agent.yaml --local --type=merge -p '{"metadata":{"labels":{"a":"b"}}}' -o jsonpath='{.metadata}{"\n"}'
#---
kubectl patch ds agent -n lab --type=yaml -p '{}'
#---
kubectl patch ds agent -n lab --subresource=status --type=merge -p '{"status":{"numberReady":-1}}'
#---
kubectl delete -f dir -R --dry-run=client
#---
kubectl delete ds -n lab --all --wait=false; kubectl delete ds -n lab --all
