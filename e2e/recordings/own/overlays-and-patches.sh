# One base and two overlays: a canary on labelled nodes, and production on every node.
kubectl create namespace fleet
kubectl config set-context --current --namespace=fleet >/dev/null
mkdir -p base overlays/canary overlays/prod
cat > base/agent.yaml <<'EOF'
apiVersion: v1
kind: ServiceAccount
metadata:
  name: agent
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
spec:
  selector:
    matchLabels:
      app: agent
  template:
    metadata:
      labels:
        app: agent
    spec:
      serviceAccountName: agent
      terminationGracePeriodSeconds: 1
      containers:
        - name: main
          image: busybox:1.36
          command: ["sh", "-c", "trap exit TERM; sleep 100000 & wait"]
          env:
            - name: MODE
              value: base
EOF
printf 'resources:\n  - agent.yaml\n' > base/kustomization.yaml
cat > overlays/canary/kustomization.yaml <<'EOF'
bases:
  - ../../base
nameSuffix: -canary
commonLabels:
  track: canary
images:
  - name: busybox
    newTag: 1.37
patchesStrategicMerge:
  - nodes.yaml
EOF
cat > overlays/canary/nodes.yaml <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
spec:
  template:
    spec:
      nodeSelector:
        track: canary
      containers:
        - name: main
          env:
            - name: VERBOSE
              value: "1"
EOF
kubectl apply -k overlays/canary
#---
sed -i 's/1.37/"1.37"/' overlays/canary/kustomization.yaml
kubectl kustomize overlays/canary
#---
kubectl label node devops-cluster-worker track=canary
kubectl apply -k overlays/canary
kubectl rollout status ds/agent-canary --timeout=40s | tail -1
kubectl get ds -o wide
#---
cat > overlays/prod/kustomization.yaml <<'EOF'
resources:
  - ../../base
namePrefix: prod-
commonAnnotations:
  owner: platform
labels:
  - pairs:
      track: prod
    includeSelectors: true
patches:
  - target:
      kind: DaemonSet
    patch: |-
      - op: add
        path: /spec/template/spec/tolerations/-
        value:
          operator: Exists
EOF
kubectl apply -k overlays/prod
#---
sed -i 's|tolerations/-|tolerations|; s|  operator: Exists|  - operator: Exists|' overlays/prod/kustomization.yaml
kubectl create -k overlays/prod --dry-run=server
kubectl create -k overlays/prod --save-config
kubectl rollout status ds/prod-agent --timeout=40s | tail -1
#---
kubectl get -k overlays/prod --show-labels
#---
kubectl describe -k overlays/prod | grep -E '^(Name|Selector|Annotations|  Service Account|  Tolerations):'
#---
kubectl get -k overlays/prod -o jsonpath='{.kind} {.items[*].metadata.name}{"\n"}'
kubectl get -k base
#---
kubectl create -k overlays/prod
#---
kubectl label -k overlays/prod tier=node
kubectl annotate -k overlays/prod owner=other
#---
kubectl set image -k overlays/prod main=busybox:1.37
#---
kubectl patch -k overlays/prod -p '{"metadata":{"labels":{"seen":"yes"}}}'
kubectl replace -k overlays/prod
#---
kubectl apply -k overlays/prod -l track=prod --server-side
kubectl kustomize overlays/prod | kubectl diff -f - && echo same
#---
cat >> overlays/prod/kustomization.yaml <<'EOF'
  - patch: |-
      apiVersion: apps/v1
      kind: DaemonSet
      metadata:
        name: prod-agent
      spec:
        minReadySeconds: 5
EOF
kubectl apply -k overlays/prod
#---
sed -i 's/name: prod-agent/name: agent/; s/minReadySeconds/minReadySecond/' overlays/prod/kustomization.yaml
kubectl create -k overlays/prod --dry-run=server -l track=prod 2>&1 | tail -1
#---
kubectl get ds -k overlays/prod
kubectl delete -k overlays/canary 2>/dev/null
kubectl delete -k overlays/canary --ignore-not-found 2>/dev/null
kubectl get ds -o name
