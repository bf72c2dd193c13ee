title: 'On call: KubeDaemonSetMisScheduled'
summary: An alert is firing. Follow its runbook, a checklist for that alert, to the cause. Then test which of the runbook's causes really set it off.
minutes: 35
order: 5
teaches:
  - From an alert to its cause
  - Prometheus queries for DaemonSets
  - Unreachable nodes and finalizers
  - Finding out who changed a field
  - What the alert cannot see
directory: on-call
setup:
  - kubectl create namespace agents
  - kubectl label nodes devops-cluster-worker devops-cluster-worker2 pool=edge
  - kubectl apply -f edge-agent.yaml
