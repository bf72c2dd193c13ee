# What readOnly covers, what recursiveReadOnly may be set with, and who has the last word on a node's conditions.
kubectl create namespace lab
agent() {
  cat <<END
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, namespace: lab}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      automountServiceAccountToken: false
      nodeSelector: {kubernetes.io/hostname: devops-cluster-worker}
      volumes:
        - {name: root, hostPath: {path: /}}
        - {name: run, hostPath: {path: /run}}
      containers:
        - name: main
          image: busybox:1.36
          command: [sh, -c, 'trap exit TERM; sleep 9999 & wait']
          volumeMounts:
            - {name: root, mountPath: /host, $1}
            - {name: run, mountPath: /node-run, readOnly: true}
END
}
#---
agent 'recursiveReadOnly: IfPossible' | kubectl apply -f -
#---
agent 'readOnly: true, recursiveReadOnly: Enabled, mountPropagation: HostToContainer' | kubectl apply -f -
#---
agent 'recursiveReadOnly: IfPossible, mountPropagation: HostToContainer' | kubectl apply -f -
#---
agent 'readOnly: true, recursiveReadOnly: enabled' | kubectl apply -f -
#---
agent 'readOnly: true, recursiveReadOnly: ""' | kubectl apply -f -
#---
agent 'readOnly: true, recursiveReadOnly: true' | kubectl apply -f -
#---
agent 'readOnly: true, recursiveReadOnly: Enabled, mountPropagation: None' | kubectl apply --dry-run=server -f -
#---
agent 'recursiveReadOnly: Disabled, mountPropagation: HostToContainer' | kubectl apply --dry-run=server -f -
#---
agent 'readOnly: true' | kubectl apply -f -
kubectl rollout status ds/agent -n lab --timeout=60s >/dev/null
#---
kubectl get pods -n lab -o jsonpath='{.items[0].status.containerStatuses[0].volumeMounts}{"\n"}'
#---
kubectl exec -n lab ds/agent -- touch /host/etc/test
#---
# /run is a file system of its own on the node.
kubectl exec -n lab ds/agent -- sh -c 'echo written > /host/run/test'
docker exec devops-cluster-worker cat /run/test
#---
kubectl exec -n lab ds/agent -- touch /node-run/other
#---
kubectl exec -n lab ds/agent -- rm /host/run/test
docker exec devops-cluster-worker test -e /run/test || echo gone
#---
kubectl patch node devops-cluster-worker --subresource=status -p '{"status":{"conditions":[{"type":"DiskPressure","status":"True"}]}}'
sleep 25
kubectl get node devops-cluster-worker -o jsonpath='{range .status.conditions[*]}{.type}={.status}{"\n"}{end}{.spec.taints}'
