apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: ssd-exporter
  namespace: kube-system
  labels:
    app: ssd-exporter
spec:
  selector:
    matchLabels:
      app: ssd-exporter
  template:
    metadata:
      labels:
        app: ssd-exporter
    spec:
      nodeSelector:
        disktype: ssd
      containers:
        - name: exporter
          image: busybox:1.36
          command:
            - sh
            - -c
            - |
              trap 'exit 0' TERM
              while true; do
                df -h /host
                sleep 60 & wait
              done
          resources:
            requests:
              cpu: 10m
              memory: 16Mi
            limits:
              memory: 32Mi
          volumeMounts:
            - name: root
              mountPath: /host
              readOnly: true
      volumes:
        - name: root
          hostPath:
            path: /
            type: Directory
