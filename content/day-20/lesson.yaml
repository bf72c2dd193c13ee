title: 'Your first DaemonSet'
summary: See how a DaemonSet keeps one Pod on every node. Then run your own, change it safely, and repair six common faults. In three sittings of about 20 minutes.
minutes: 60
order: 1
teaches:
  - How a DaemonSet picks its nodes
  - Taints and tolerations
  - nodeSelector
  - Rolling updates and undo
  - Six faults and their symptoms
directory: 30-days-devops/day-20
route:
  - delete-pod
  - add-node
  - taint-node
  - tidy-up
  - why
  - preflight
  - tour
  - namespace
  - deploy
  - skipped-node
  - toleration
  - node-selector
  - label-node
  - remove-selector
  - rolling-update
  - undo
