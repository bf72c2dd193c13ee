apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: node-info
  namespace: agents
  labels:
    app: node-info
spec:
  selector:
    matchLabels:
      app: node-info
  template:
    metadata:
      labels:
        app: node-info
    spec:
      containers:
        - name: node-info
          image: busybox:1.36
          command:
            - sh
            - -c
            - |
              . /host/etc/os-release
              cpus=$(grep -c ^processor /host/proc/cpuinfo)
              while true; do
                echo "$POD_NAME on $NODE_NAME: $PRETTY_NAME, $cpus CPUs"
                sleep 30
              done
          env:
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
          resources:
            requests:
              cpu: 10m
              memory: 16Mi
            limits:
              memory: 32Mi
          volumeMounts:
            - name: os-release
              mountPath: /host/etc/os-release
              readOnly: true
            - name: host-proc
              mountPath: /host/proc
              readOnly: true
      volumes:
        - name: os-release
          hostPath:
            path: /etc/os-release
            type: File
        - name: host-proc
          hostPath:
            path: /proc
            type: Directory
