title: Node agents in practice
summary: Run a log agent and a disk exporter. See what drains, taints, typos and updates do to them, what they can read, and what they cost.
minutes: 40
order: 2
teaches:
  - hostPath and hostNetwork
  - Following node labels
  - Drains and new taints
  - OnDelete and maxSurge
  - DaemonSet or Deployment
directory: node-agents
setup:
  - kubectl create namespace shop
  - kubectl apply -f web.yaml
notes:
  - when: \bch59-
    say: The nodes here are called devops-cluster-control-plane, devops-cluster-worker and devops-cluster-worker2. Write devops-cluster- in place of ch59-.
  - when: \b(ds|daemonsets?)[/ ]node-exporter\b
    say: On this cluster, node-exporter is the DaemonSet kps-prometheus-node-exporter in the namespace monitoring.
