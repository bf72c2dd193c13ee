# The lesson "Your first DaemonSet", from the step why. Written by scripts/lesson-scenarios.mjs.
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
# Step: preflight
#---
kubectl describe nodes | grep -E '^(Name|Taints):'
#---
kubectl get daemonset/kube-proxy -n kube-system
#---
# Step: tour
#---
kubectl get daemonset -A
#---
kubectl get daemonset/kindnet -n kube-system
#---
# Step: catch-all
#---
kubectl get daemonset kindnet -n kube-system -o yaml | grep -A1 tolerations:
#---
kubectl get daemonset/kindnet -n kube-system
#---
# Step: namespace
#---
kubectl create namespace agents
#---
kubectl get daemonset/node-info -n agents
#---
# Step: deploy
#---
kubectl apply -f node-info.yaml
#---
sleep 4
kubectl rollout status daemonset/node-info -n agents --timeout=60s >/dev/null
#---
kubectl get daemonset node-info -n agents
#---
kubectl get daemonset/node-info -n agents
#---
# Step: skipped-node
#---
kubectl get pods -n agents -o wide
#---
kubectl get events -n agents --field-selector type=Warning
#---
# Step: logs
#---
kubectl logs -n agents -l app=node-info --tail=1
#---
kubectl get daemonset/node-info -n agents
#---
# Step: toleration
#---
kubectl patch daemonset node-info -n agents --type=merge -p '
spec:
  template:
    spec:
      tolerations:
        - key: node-role.kubernetes.io/control-plane
          operator: Exists
          effect: NoSchedule'
#---
sleep 67
kubectl rollout status daemonset/node-info -n agents --timeout=60s >/dev/null
#---
kubectl get pods -n agents -o wide
#---
kubectl get daemonset/node-info -n agents
#---
# Step: grace-period
#---
kubectl delete pod -n agents -l app=node-info \
  --field-selector spec.nodeName=devops-cluster-worker
#---
sleep 4
kubectl rollout status daemonset/node-info -n agents --timeout=60s >/dev/null
#---
kubectl get daemonset/node-info -n agents
#---
# Step: node-selector
#---
kubectl patch daemonset node-info -n agents --type=merge \
  -p '{"spec":{"template":{"spec":{"nodeSelector":{"agents/role":"edge"}}}}}'
#---
sleep 34
kubectl rollout status daemonset/node-info -n agents --timeout=60s >/dev/null
#---
kubectl get daemonset node-info -n agents
#---
kubectl get daemonset/node-info -n agents
#---
# Step: label-node
#---
kubectl label node devops-cluster-worker agents/role=edge
#---
sleep 4
kubectl rollout status daemonset/node-info -n agents --timeout=60s >/dev/null
#---
kubectl get daemonset/node-info -n agents
#---
# Step: remove-selector
#---
kubectl patch daemonset node-info -n agents --type=merge \
  -p '{"spec":{"template":{"spec":{"nodeSelector":null}}}}'
#---
sleep 36
kubectl rollout status daemonset/node-info -n agents --timeout=60s >/dev/null
#---
kubectl label node devops-cluster-worker agents/role-
#---
kubectl get daemonset/node-info -n agents
