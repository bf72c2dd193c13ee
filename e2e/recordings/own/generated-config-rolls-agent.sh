# A generated ConfigMap gets a new name when its content changes, which rolls the agent that mounts it.
mkdir -p agent
cat > agent/daemonset.yaml <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: shipper
spec:
  selector:
    matchLabels:
      app: shipper
  template:
    metadata:
      labels:
        app: shipper
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: main
          image: busybox:1.36
          command: ["sh", "-c", "cat /etc/shipper/shipper.conf; echo token $TOKEN; trap exit TERM; sleep 100000 & wait"]
          envFrom:
            - secretRef:
                name: shipper-token
          volumeMounts:
            - name: config
              mountPath: /etc/shipper
      volumes:
        - name: config
          configMap:
            name: shipper-config
EOF
printf 'level=info\nflush=5\n' > agent/shipper.conf
cat > agent/kustomization.yaml <<'EOF'
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: logging
resources:
  - daemonset.yaml
configMapGenerator:
  - name: shipper-config
    files:
      - shipper.conf
secretGenerator:
  - name: shipper-token
    literals:
      - TOKEN=first
EOF
kubectl apply -k agent
#---
kubectl create namespace logging
kubectl apply -k agent/
kubectl rollout status ds/shipper -n logging --timeout=90s | tail -1
#---
kubectl get -k agent
#---
kubectl logs -n logging ds/shipper 2>/dev/null
#---
kubectl apply -k agent
#---
sed -i s/info/debug/ agent/shipper.conf
kubectl diff -k agent | grep -E '^[-+] .*(shipper-config|level)' | grep -v apiVersion
#---
kubectl get -k agent -o name
#---
kubectl apply -k agent
kubectl rollout status ds/shipper -n logging --timeout=90s | tail -1
kubectl rollout history ds/shipper -n logging
#---
kubectl exec -n logging ds/shipper -- cat /etc/shipper/shipper.conf
kubectl get configmaps -n logging
#---
kubectl rollout undo ds/shipper -n logging
kubectl rollout status ds/shipper -n logging --timeout=90s | tail -1
kubectl exec -n logging ds/shipper -- head -1 /etc/shipper/shipper.conf
#---
kubectl rollout status -k agent
#---
kubectl rollout restart -k agent --dry-run=client
#---
printf 'generatorOptions:\n  disableNameSuffixHash: true\n' >> agent/kustomization.yaml
kubectl apply -k agent
kubectl rollout status ds/shipper -n logging --timeout=90s | tail -1
sed -i s/debug/warn/ agent/shipper.conf
kubectl apply -k agent
kubectl get ds shipper -n logging -o jsonpath='{.metadata.generation}{"\n"}'
#---
kubectl apply -k agent -n default
#---
kubectl apply -f agent/kustomization.yaml
#---
kubectl delete -k agent
kubectl get configmaps,secrets -n logging -o name
