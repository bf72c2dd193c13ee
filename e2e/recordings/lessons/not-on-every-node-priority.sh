# The lesson "Not running on every node", from the step priority. Written by scripts/lesson-scenarios.mjs.
#---
cat > missing.sh <<'END_OF_FILE'
# Prints the nodes that have no node-agent Pod.
nodes() {
  kubectl get nodes --no-headers -o custom-columns=NAME:.metadata.name
}
covered() {
  kubectl get pods -n agents -l app=node-agent --no-headers \
    -o custom-columns=NODE:.spec.nodeName
}
comm -23 <(nodes | sort) <(covered | sort)
END_OF_FILE
#---
cat > node-agent.yaml <<'END_OF_FILE'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: node-agent
  namespace: agents
spec:
  selector:
    matchLabels:
      app: node-agent
  template:
    metadata:
      labels:
        app: node-agent
    spec:
      nodeSelector:
        kubernetes.io/os: linux
      tolerations:
        - key: node-role.kubernetes.io/control-plane
          operator: Exists
          effect: NoSchedule
      containers:
        - name: agent
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap 'exit 0' TERM; echo auditing; sleep 86400 & wait
          resources:
            requests:
              cpu: 50m
              memory: 16Mi
          volumeMounts:
            - name: varlog
              mountPath: /var/log
              readOnly: true
      volumes:
        - name: varlog
          hostPath:
            path: /var/log
            type: Directory
END_OF_FILE
#---
kubectl create namespace agents
#---
# Step: priority
#---
cat > reports.yaml <<'END_OF_FILE'
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reports
  namespace: batch
spec:
  selector:
    matchLabels:
      app: reports
  template:
    metadata:
      labels:
        app: reports
    spec:
      nodeSelector:
        kubernetes.io/hostname: devops-cluster-worker2
      containers:
        - name: reports
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap 'exit 0' TERM; sleep 86400 & wait
          resources:
            requests:
              cpu: 1800m
END_OF_FILE
#---
kubectl create namespace batch
#---
sed -i s/1800m/1900m/ reports.yaml
#---
kubectl apply -f reports.yaml && rm reports.yaml
#---
sleep 4
#---
kubectl apply -f node-agent.yaml
#---
sleep 4
#---
kubectl create priorityclass node-agents --value=1000000
#---
kubectl patch ds node-agent -n agents \
  -p '{"spec":{"template":{"spec":{"priorityClassName":"node-agents"}}}}'
#---
sleep 24
kubectl rollout status daemonset/node-agent -n agents --timeout=60s >/dev/null
#---
kubectl get pods -n batch
#---
kubectl get daemonset/node-agent -n agents
