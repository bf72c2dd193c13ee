title: 'On call: KubeDaemonSetMisScheduled'
summary: Follow a runbook from a firing alert to its cause, and then test which of the runbook's causes really raise it.
minutes: 35
order: 5
teaches:
  - From an alert to its cause
  - PromQL for DaemonSets
  - Unreachable nodes and finalizers
  - Managed fields
  - What the alert cannot see
directory: on-call
setup:
  - kubectl create namespace agents
  - kubectl label nodes devops-cluster-worker devops-cluster-worker2 pool=edge
  - kubectl apply -f edge-agent.yaml
