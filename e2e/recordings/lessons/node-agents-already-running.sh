# The lesson "Node agents in practice", from the step already-running. Written by scripts/lesson-scenarios.mjs.
#---
cat > node-logger-all.yaml <<'END_OF_FILE'
# A patch for node-logger, not a whole manifest: use it with kubectl patch.
spec:
  template:
    spec:
      tolerations:
        - key: node-role.kubernetes.io/control-plane
          operator: Exists
          effect: NoSchedule
END_OF_FILE
#---
cat > node-logger.yaml <<'END_OF_FILE'
# A tiny log agent. Where a real one would send the logs somewhere,
# this one only says which namespaces it can see logs from.
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: node-logger
  namespace: kube-system
spec:
  selector:
    matchLabels:
      app: node-logger
  template:
    metadata:
      labels:
        app: node-logger
    spec:
      # The agent never talks to the API server, so it gets no token.
      automountServiceAccountToken: false
      volumes:
        # One folder for each Pod on the node, named NAMESPACE_POD_UID.
        - name: pod-logs
          hostPath:
            path: /var/log/pods
            type: Directory
      containers:
        - name: agent
          image: busybox:1.36
          volumeMounts:
            - name: pod-logs
              mountPath: /pod-logs
              readOnly: true
          env:
            - name: NODE
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
          command:
            - sh
            - -c
            - |
              report() {
                namespaces=$(ls /pod-logs | cut -d_ -f1 | sort -u)
                echo "$NODE has logs from:" $namespaces
              }
              trap 'exit 0' TERM
              while report; do sleep 45 & wait; done
          securityContext:
            readOnlyRootFilesystem: true
          resources:
            requests:
              cpu: 5m
              memory: 20Mi
END_OF_FILE
#---
cat > ssd-exporter.yaml <<'END_OF_FILE'
# A tiny exporter. It prints the free space on the node's disk as a metric.
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: ssd-exporter
  namespace: kube-system
spec:
  selector:
    matchLabels:
      app: ssd-exporter
  template:
    metadata:
      labels:
        app: ssd-exporter
    spec:
      # Only nodes with this label get a Pod.
      nodeSelector:
        disktype: ssd
      volumes:
        # Every file on the node, which is far more than the job needs.
        - name: whole-node
          hostPath:
            path: /
      containers:
        - name: exporter
          image: busybox:1.36
          volumeMounts:
            - name: whole-node
              mountPath: /host
              readOnly: true
          env:
            - name: MEASURED_PATH
              value: /host/var/lib
            - name: INTERVAL_SECONDS
              value: '120'
          command:
            - sh
            - -c
            - |
              measure() {
                set -- $(df -Pk "$MEASURED_PATH" | sed 1d)
                echo "ssd_free_bytes $(($4 * 1024))"
              }
              trap 'exit 0' TERM
              while measure; do sleep "$INTERVAL_SECONDS" & wait; done
          resources:
            requests:
              cpu: 2m
              memory: 12Mi
END_OF_FILE
#---
cat > web.yaml <<'END_OF_FILE'
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  replicas: 2
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: nginx:1.27
END_OF_FILE
#---
kubectl create namespace shop
#---
kubectl apply -f web.yaml
#---
# Step: already-running
#---
sleep 4
kubectl rollout status daemonset/kube-proxy -n kube-system --timeout=60s >/dev/null
#---
kubectl get ds -A
#---
kubectl get daemonset/kube-proxy -n kube-system
#---
# Step: log-agent
#---
kubectl apply -f node-logger.yaml
#---
sleep 4
kubectl rollout status daemonset/node-logger -n kube-system --timeout=60s >/dev/null
#---
kubectl get ds node-logger -n kube-system
#---
kubectl logs -n kube-system -l app=node-logger --tail=1
#---
kubectl get daemonset/node-logger -n kube-system
#---
# Step: patch-file
#---
kubectl patch ds node-logger -n kube-system \
  --type=strategic --patch-file node-logger-all.yaml
#---
sleep 7
kubectl rollout status daemonset/node-logger -n kube-system --timeout=60s >/dev/null
#---
kubectl get ds node-logger -n kube-system
#---
kubectl get daemonset/node-logger -n kube-system
#---
# Step: delete-pod
#---
kubectl delete pod -n kube-system -l app=node-logger \
  --field-selector spec.nodeName=devops-cluster-worker
#---
sleep 4
kubectl rollout status daemonset/node-logger -n kube-system --timeout=60s >/dev/null
#---
kubectl get pods -n kube-system -l app=node-logger \
  --field-selector spec.nodeName=devops-cluster-worker \
  -o jsonpath='{..matchFields}{"\n"}'
#---
kubectl get daemonset/node-logger -n kube-system
#---
# Step: ssd-exporter
#---
kubectl apply -f ssd-exporter.yaml
#---
sleep 4
kubectl rollout status daemonset/ssd-exporter -n kube-system --timeout=60s >/dev/null
#---
kubectl get ds ssd-exporter -n kube-system
#---
kubectl label node devops-cluster-worker disktype=ssd
#---
sleep 4
kubectl rollout status daemonset/ssd-exporter -n kube-system --timeout=60s >/dev/null
#---
kubectl get nodes -L disktype
#---
kubectl get daemonset/ssd-exporter -n kube-system
#---
# Step: follow-labels
#---
kubectl label node devops-cluster-worker2 disktype=ssd
kubectl label node devops-cluster-worker disktype-
#---
sleep 4
kubectl rollout status daemonset/ssd-exporter -n kube-system --timeout=60s >/dev/null
#---
kubectl get daemonset/ssd-exporter -n kube-system
#---
# Step: host-path
#---
kubectl exec -n kube-system ds/ssd-exporter -- ls -d \
  /host/var/lib/kubelet/pki /host/var/lib/kubelet/pods
#---
kubectl get daemonset/ssd-exporter -n kube-system
#---
# Step: host-network
#---
# Left out, since the recording cluster's node-exporter is an idle stand-in:
# kubectl exec -n monitoring ds/kps-prometheus-node-exporter -- \
#   wget -qO- localhost:9100/metrics | grep ^node_memory
#---
kubectl get pods -n monitoring --sort-by=.status.hostIP \
  -o custom-columns=NODE-IP:.status.hostIP,POD-IP:.status.podIP
#---
kubectl get daemonset/kps-prometheus-node-exporter -n monitoring
#---
# Step: fleet-cost
#---
kubectl get ds -A -o custom-columns='NAME:.metadata.name,NODES:.status.desiredNumberScheduled,CPU:..requests.cpu,MEMORY:..requests.memory'
#---
# Step: drain
#---
kubectl drain devops-cluster-worker2
#---
kubectl drain devops-cluster-worker2 --ignore-daemonsets
#---
sleep 3
kubectl rollout status daemonset/node-logger -n kube-system --timeout=60s >/dev/null
#---
kubectl get daemonset/node-logger -n kube-system
#---
# Step: uncordon
#---
kubectl get pods -n kube-system -l app=node-logger \
  -o jsonpath='{range .items[0].spec.tolerations[*]}{.key}:{.effect}{"\n"}{end}'
#---
kubectl uncordon devops-cluster-worker2
#---
kubectl get pods -n shop -o custom-columns=NODE:.spec.nodeName
#---
kubectl get daemonset/node-logger -n kube-system
#---
# Step: new-taint
#---
kubectl taint nodes devops-cluster-worker2 edge=true:NoSchedule
#---
kubectl get pods -n kube-system -l app=node-logger \
  -o custom-columns=NODE:.spec.nodeName,PHASE:.status.phase
#---
kubectl delete pod -n kube-system -l app=node-logger \
  --field-selector spec.nodeName=devops-cluster-worker2
#---
sleep 4
kubectl rollout status daemonset/node-logger -n kube-system --timeout=60s >/dev/null
#---
kubectl get ds node-logger -n kube-system
#---
kubectl get daemonset/node-logger -n kube-system
#---
# Step: tolerate-both
#---
cat >> node-logger-all.yaml <<'EOF'
        - key: edge
          operator: Exists
          effect: NoSchedule
EOF
kubectl patch ds node-logger -n kube-system --patch-file node-logger-all.yaml
#---
sleep 7
kubectl rollout status daemonset/node-logger -n kube-system --timeout=60s >/dev/null
#---
kubectl get ds kube-proxy -n kube-system \
  -o jsonpath='{.spec.template.spec.tolerations}{"\n"}'
#---
kubectl get daemonset/node-logger -n kube-system
#---
# Step: failed-mount
#---
sed -i 's|path: /var/log\b|path: /var/logs|' node-logger.yaml
#---
kubectl apply -f node-logger.yaml
#---
sleep 12
#---
kubectl get pods -n kube-system -l app=node-logger
#---
kubectl get events -n kube-system --field-selector reason=FailedMount \
  -o custom-columns=MESSAGE:.message
#---
sed -i 's|/var/logs|/var/log|' node-logger.yaml
kubectl apply -f node-logger.yaml
#---
sleep 5
kubectl rollout status daemonset/node-logger -n kube-system --timeout=60s >/dev/null
#---
kubectl get daemonset/node-logger -n kube-system
#---
# Step: on-delete
#---
kubectl patch ds node-logger -n kube-system \
  -p '{"spec":{"updateStrategy":{"type":"OnDelete"}}}'
kubectl set image ds/node-logger -n kube-system agent=busybox:1.37
#---
sleep 4
#---
kubectl get ds node-logger -n kube-system
#---
kubectl delete pod -n kube-system -l app=node-logger \
  --field-selector spec.nodeName=devops-cluster-worker
#---
sleep 4
#---
kubectl get daemonset/node-logger -n kube-system
#---
# Step: max-surge
#---
kubectl patch ds node-logger -n kube-system -p '
spec:
  updateStrategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}'
#---
sleep 6
kubectl rollout status daemonset/node-logger -n kube-system --timeout=60s >/dev/null
#---
kubectl rollout history ds/node-logger -n kube-system
#---
kubectl get daemonset/node-logger -n kube-system
#---
# Left out from the step node-joins on, since the recording cluster has a fixed set of machines.
