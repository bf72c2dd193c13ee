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
  - first-manifest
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
plans:
  - id: class
    title: A class
    parts:
      - title: The idea
        minutes: 6
        present: [delete-pod, add-node, taint-node, first-manifest, tidy-up, why]
      - title: A node is skipped
        minutes: 6
        present: [preflight, tour, namespace, deploy, skipped-node]
      - title: Hands on
        minutes: 8
        practise: [toleration, grace-period]
        notes: A learner who is offered **Prepare** presses it first.
      - title: Selectors and rollouts
        minutes: 9
        present: [node-selector, label-node, remove-selector, rolling-update, undo]
      - title: Repair two faults
        minutes: 10
        practise: [error-skipped, error-pending]
        notes: Work in pairs. Set the other faults as homework.
      - title: Recap
        minutes: 6
        present: [recap]
