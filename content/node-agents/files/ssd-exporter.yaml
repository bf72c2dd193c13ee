# A tiny exporter. It prints the free space on the node's disk as a metric.
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: ssd-exporter
  namespace: kube-system
spec:
  selector:
    matchLabels:
      app: ssd-exporter
  template:
    metadata:
      labels:
        app: ssd-exporter
    spec:
      # Only nodes with this label get a Pod.
      nodeSelector:
        disktype: ssd
      volumes:
        # Every file on the node, which is far more than the job needs.
        - name: whole-node
          hostPath:
            path: /
      containers:
        - name: exporter
          image: busybox:1.36
          volumeMounts:
            - name: whole-node
              mountPath: /host
              readOnly: true
          env:
            - name: MEASURED_PATH
              value: /host/var/lib
            - name: INTERVAL_SECONDS
              value: '120'
          command:
            - sh
            - -c
            - |
              measure() {
                set -- $(df -Pk "$MEASURED_PATH" | sed 1d)
                echo "ssd_free_bytes $(($4 * 1024))"
              }
              trap 'exit 0' TERM
              while measure; do sleep "$INTERVAL_SECONDS" & wait; done
          resources:
            requests:
              cpu: 2m
              memory: 12Mi
