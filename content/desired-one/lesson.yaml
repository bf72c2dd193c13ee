title: Why is DESIRED 1?
summary: Two nodes, one Pod and no error. Try both of the usual answers, and see why the old one has stopped working.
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
