# The lesson "Your first DaemonSet", from the step rolling-update. Written by scripts/lesson-scenarios.mjs.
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
kubectl apply -f node-info.yaml
kubectl get daemonset node-info -n agents
kubectl get pods -n agents -o wide
kubectl get events -n agents --field-selector type=Warning
kubectl logs -n agents -l app=node-info --tail=1
kubectl patch daemonset node-info -n agents --type=merge -p '
spec:
  template:
    spec:
      tolerations:
        - key: node-role.kubernetes.io/control-plane
          operator: Exists
          effect: NoSchedule'
kubectl get pods -n agents -o wide
kubectl delete pod -n agents -l app=node-info \
  --field-selector spec.nodeName=devops-cluster-worker
kubectl patch daemonset node-info -n agents --type=merge \
  -p '{"spec":{"template":{"spec":{"nodeSelector":{"agents/role":"edge"}}}}}'
kubectl get daemonset node-info -n agents
kubectl label node devops-cluster-worker agents/role=edge
kubectl patch daemonset node-info -n agents --type=merge \
  -p '{"spec":{"template":{"spec":{"nodeSelector":null}}}}'
kubectl label node devops-cluster-worker agents/role-
} >/dev/null 2>&1 || true
#---
# Step: rolling-update
#---
sleep 35
kubectl rollout status daemonset/node-info -n agents --timeout=60s >/dev/null
#---
kubectl set image daemonset/node-info node-info=busybox:1.37 -n agents
#---
kubectl rollout status daemonset/node-info -n agents --timeout=60s
#---
sleep 37
kubectl rollout status daemonset/node-info -n agents --timeout=60s >/dev/null
#---
kubectl get daemonset/node-info -n agents
#---
# Step: undo
#---
kubectl rollout history daemonset/node-info -n agents
#---
kubectl rollout undo daemonset/node-info -n agents
#---
kubectl rollout status daemonset/node-info -n agents --timeout=120s
#---
sleep 4
kubectl rollout status daemonset/node-info -n agents --timeout=60s >/dev/null
#---
kubectl rollout history daemonset/node-info -n agents
#---
kubectl get daemonset/node-info -n agents
