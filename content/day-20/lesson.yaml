title: 'Day 20: one Pod on every node'
summary: Deploy a DaemonSet, steer it with tolerations and selectors, roll it out, and repair six common faults.
minutes: 45
order: 1
teaches:
  - How the controller picks nodes
  - Taints and tolerations
  - nodeSelector
  - Rolling updates and undo
  - Six faults and their symptoms
directory: 30-days-devops/day-20
route:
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
