# Copying a DaemonSet out of the cluster and back in
kubectl create namespace lab
#---
cat > agent.yaml <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  namespace: lab
spec:
  minReadySeconds: 1
  revisionHistoryLimit: 1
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
kubectl get ds agent -n lab -o yaml > live.yaml; kubectl apply -f live.yaml
#---
sed -i 's/busybox:1.36/busybox:1.37/' live.yaml; kubectl replace -f live.yaml
#---
kubectl create -f live.yaml
#---
kubectl apply -f live.yaml -n default
#---
kubectl create namespace other; kubectl get ds agent -n lab -o json | jq 'del(.metadata.uid, .metadata.resourceVersion, .status) | .metadata.namespace = "other"' | kubectl create -f -
#---
sleep 4; kubectl get ds -A --field-selector metadata.name=agent
#---
kubectl apply view-last-applied ds/agent -n lab | head -12
#---
kubectl create deployment web --image=busybox:1.36 -n lab --dry-run=client -o yaml | sed 's/kind: Deployment/kind: DaemonSet/' | kubectl apply -f -
#---
kubectl create deployment web --image=busybox:1.36 -n lab --dry-run=client -o yaml | sed 's/kind: Deployment/kind: DaemonSet/; /replicas/d; /strategy/d' | kubectl apply --dry-run=server -f - -o yaml | sed -n '/^spec/,$p'
#---
kubectl create daemonset x --image=busybox
#---
kubectl get ds kube-proxy kindnet -n kube-system -o custom-columns='NAME:.metadata.name,STRATEGY:.spec.updateStrategy,PRIO:.spec.template.spec.priorityClassName'
#---
kubectl get -f agent.yaml -o wide
#---
kubectl describe -f agent.yaml | head -14
#---
kubectl set resources -f agent.yaml --local --limits=cpu=200m -o yaml | grep -A3 resources
#---
kubectl patch -f agent.yaml --local --type=merge -p '{"spec":{"minReadySeconds":7}}' -o jsonpath='{.spec.minReadySeconds}{"\n"}'
#---
kubectl label -f agent.yaml tier=node
#---
kubectl get ds -A -l tier --show-labels
#---
kubectl replace --force -f agent.yaml
#---
sleep 5; kubectl rollout history ds/agent -n lab
#---
kubectl rollout undo ds/agent -n lab
#---
kubectl rollout history ds/agent -n lab --revision=1
#---
kubectl rollout restart ds -n lab
#---
kubectl rollout status ds/agent -n lab --timeout=40s >/dev/null; sleep 2
kubectl get controllerrevisions -n lab -o custom-columns=REV:.revision,OWNER:.metadata.ownerReferences[0].name --sort-by=.revision
#---
kubectl delete -f agent.yaml; kubectl delete -f agent.yaml
#---
kubectl delete -f agent.yaml --ignore-not-found; echo $?
#---
kubectl delete namespace other --wait=false; kubectl apply -f agent.yaml --dry-run=client -o name
