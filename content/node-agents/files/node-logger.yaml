# A tiny log agent. Where a real one would send the logs somewhere,
# this one only says which namespaces it can see logs from.
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: node-logger
  namespace: kube-system
spec:
  selector:
    matchLabels:
      app: node-logger
  template:
    metadata:
      labels:
        app: node-logger
    spec:
      # The agent never talks to the API server, so it gets no token.
      automountServiceAccountToken: false
      volumes:
        # One folder for each Pod on the node, named NAMESPACE_POD_UID.
        - name: pod-logs
          hostPath:
            path: /var/log/pods
            type: Directory
      containers:
        - name: agent
          image: busybox:1.36
          volumeMounts:
            - name: pod-logs
              mountPath: /pod-logs
              readOnly: true
          env:
            - name: NODE
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
          command:
            - sh
            - -c
            - |
              report() {
                namespaces=$(ls /pod-logs | cut -d_ -f1 | sort -u)
                echo "$NODE has logs from:" $namespaces
              }
              trap 'exit 0' TERM
              while report; do sleep 45 & wait; done
          securityContext:
            readOnlyRootFilesystem: true
          resources:
            requests:
              cpu: 5m
              memory: 20Mi
