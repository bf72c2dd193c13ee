# The lesson "Your first DaemonSet", from the step error-pod-security. Written by scripts/lesson-scenarios.mjs.
#---
cat > node-info.yaml <<'END_OF_FILE'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: node-info
  namespace: agents
  labels:
    app: node-info
spec:
  selector:
    matchLabels:
      app: node-info
  template:
    metadata:
      labels:
        app: node-info
    spec:
      containers:
        - name: node-info
          image: busybox:1.36
          command:
            - sh
            - -c
            - |
              . /host/etc/os-release
              cpus=$(grep -c ^processor /host/proc/cpuinfo)
              while true; do
                echo "$POD_NAME on $NODE_NAME: $PRETTY_NAME, $cpus CPUs"
                sleep 30
              done
          env:
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
          resources:
            requests:
              cpu: 10m
              memory: 16Mi
            limits:
              memory: 32Mi
          volumeMounts:
            - name: os-release
              mountPath: /host/etc/os-release
              readOnly: true
            - name: host-proc
              mountPath: /host/proc
              readOnly: true
      volumes:
        - name: os-release
          hostPath:
            path: /etc/os-release
            type: File
        - name: host-proc
          hostPath:
            path: /proc
            type: Directory
END_OF_FILE
#---
{
kubectl describe nodes | grep -E '^(Name|Taints):'
kubectl get daemonset -A
kubectl get daemonset kindnet -n kube-system -o yaml | grep -A1 tolerations:
kubectl create namespace agents
} >/dev/null 2>&1 || true
#---
# Step: error-pod-security
#---
cat > node-info.yaml <<'END_OF_FILE'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: node-info
  namespace: agents
  labels:
    app: node-info
spec:
  selector:
    matchLabels:
      app: node-info
  template:
    metadata:
      labels:
        app: node-info
    spec:
      tolerations:
        - key: node-role.kubernetes.io/control-plane
          operator: Exists
          effect: NoSchedule
      containers:
        - name: node-info
          image: busybox:1.36
          command:
            - sh
            - -c
            - |
              . /host/etc/os-release
              cpus=$(grep -c ^processor /host/proc/cpuinfo)
              while true; do
                echo "$POD_NAME on $NODE_NAME: $PRETTY_NAME, $cpus CPUs"
                sleep 30
              done
          env:
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
          resources:
            requests:
              cpu: 10m
              memory: 16Mi
            limits:
              memory: 32Mi
          volumeMounts:
            - name: os-release
              mountPath: /host/etc/os-release
              readOnly: true
            - name: host-proc
              mountPath: /host/proc
              readOnly: true
      volumes:
        - name: os-release
          hostPath:
            path: /etc/os-release
            type: File
        - name: host-proc
          hostPath:
            path: /proc
            type: Directory
END_OF_FILE
#---
sed -i 's/namespace: agents/namespace: default/' node-info.yaml
#---
kubectl apply -f node-info.yaml
#---
sleep 4
#---
kubectl get namespace default --show-labels
#---
kubectl get daemonset,pods -n default
#---
kubectl describe daemonset node-info -n default | tail -4
#---
kubectl delete daemonset node-info -n default
#---
sleep 4
#---
sed -i 's/namespace: default/namespace: agents/' node-info.yaml
kubectl apply -f node-info.yaml
#---
# Step: baseline
#---
sleep 4
kubectl rollout status daemonset/node-info -n agents --timeout=60s >/dev/null
#---
kubectl label namespace agents --dry-run=server --overwrite \
  pod-security.kubernetes.io/enforce=baseline
#---
kubectl get daemonset/node-info -n agents
