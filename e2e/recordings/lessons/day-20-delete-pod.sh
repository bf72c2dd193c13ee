# The lesson "Your first DaemonSet", from the step delete-pod. Written by scripts/lesson-scenarios.mjs.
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
# Step: delete-pod
#---
cat > agent.yaml <<'END_OF_FILE'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  namespace: warm-up
spec:
  selector:
    matchLabels: { app: agent }
  template:
    metadata:
      labels: { app: agent }
    spec:
      tolerations:
        - key: node-role.kubernetes.io/control-plane
      containers:
        - name: agent
          image: registry.k8s.io/pause:3.10
END_OF_FILE
#---
kubectl create namespace warm-up
kubectl apply -f agent.yaml
kubectl create deployment web -n warm-up --image=nginx:1.27 --replicas=2
#---
sleep 4
kubectl rollout status daemonset/agent -n warm-up --timeout=60s >/dev/null
#---
kubectl delete pod -n warm-up -l app=agent \
  --field-selector spec.nodeName=devops-cluster-worker
#---
sleep 4
kubectl rollout status daemonset/agent -n warm-up --timeout=60s >/dev/null
#---
kubectl get daemonset/agent -n warm-up
#---
# Left out from the step add-node on, since the recording cluster has a fixed set of machines.
