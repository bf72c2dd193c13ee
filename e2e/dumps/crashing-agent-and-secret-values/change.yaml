apiVersion: apps/v1
kind: DaemonSet
metadata: {name: shipper, namespace: fleet}
spec:
  selector:
    matchLabels: {app: shipper}
  template:
    metadata:
      labels: {app: shipper}
    spec:
      terminationGracePeriodSeconds: 2
      tolerations: [{operator: Exists}]
      initContainers:
        - {name: prepare, image: "busybox:1.36", command: [sh, -c, 'test "$MODE" = fast'], env: [{name: MODE, value: fast}]}
      containers:
        - name: agent
          image: busybox:1.37
          command: [sh, -c, 'test "$PASSWORD" = swordfish && touch /tmp/ready && while sleep $(cat /etc/settings/interval); do :; done']
          env:
            - {name: PASSWORD, value: swordfish}
            - {name: TOKEN, valueFrom: {secretKeyRef: {name: token, key: token}}}
          readinessProbe: {exec: {command: [cat, /tmp/ready]}, periodSeconds: 2}
          volumeMounts: [{name: settings, mountPath: /etc/settings}]
      volumes: [{name: settings, configMap: {name: settings}}]
