title: Why is DESIRED 1?
summary: A cluster has two nodes, but the DaemonSet makes one Pod and shows no error. Try the two usual fixes, and see why old advice no longer works.
minutes: 12
order: 4
teaches:
  - The control plane's taint
  - Tolerating or removing it
  - From master to control-plane
cluster:
  nodes:
    - name: devops-cluster-control-plane
      role: control-plane
      labels: { node-role.kubernetes.io/master: '' }
      taints:
        - { key: node-role.kubernetes.io/master, effect: NoSchedule }
    - name: devops-cluster-worker
directory: desired-one
setup:
  - kubectl create namespace agents
  - kubectl apply -f node-agent.yaml
