title: Not running on every node
summary: Learn one method for finding the nodes that lack an agent, and use it on seven causes.
minutes: 35
order: 3
teaches:
  - Finding the missing nodes
  - Reading the four counts
  - Requests, priority and preemption
  - Refused Pods and short-lived nodes
  - Prevention
directory: not-on-every-node
setup:
  - kubectl create namespace agents
