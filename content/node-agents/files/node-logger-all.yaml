# A patch for node-logger, not a whole manifest: use it with kubectl patch.
spec:
  template:
    spec:
      tolerations:
        - key: node-role.kubernetes.io/control-plane
          operator: Exists
          effect: NoSchedule
