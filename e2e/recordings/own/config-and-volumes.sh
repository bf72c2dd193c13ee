# Settings reach a Pod as variables and files
kubectl create ns lab
#---
kubectl create configmap settings -n lab --from-literal=LEVEL=info --from-literal=agent.conf='port=9100'
#---
kubectl create secret generic token -n lab --from-literal=key=s3cret
#---
kubectl describe cm settings -n lab
#---
kubectl describe secret token -n lab
#---
kubectl get secret token -n lab -o yaml
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  namespace: lab
spec:
  selector:
    matchLabels:
      app: agent
  template:
    metadata:
      labels:
        app: agent
    spec:
      volumes:
        - name: conf
          configMap:
            name: settings
        - name: token
          secret:
            secretName: token
            defaultMode: 256
        - name: info
          downwardAPI:
            items:
              - path: app
                fieldRef:
                  fieldPath: metadata.labels['app']
        - name: state
          hostPath:
            path: /var/lib/agent
            type: DirectoryOrCreate
        - name: cache
          emptyDir:
            medium: Memory
            sizeLimit: 8Mi
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
          envFrom:
            - configMapRef:
                name: settings
              prefix: CFG_
          env:
            - name: KEY
              valueFrom:
                secretKeyRef:
                  name: token
                  key: key
            - name: MEM
              valueFrom:
                resourceFieldRef:
                  resource: limits.memory
                  divisor: 1Mi
            - name: HOST
              valueFrom:
                fieldRef:
                  fieldPath: status.hostIP
            - name: OPT
              valueFrom:
                configMapKeyRef:
                  name: none
                  key: x
                  optional: true
          resources:
            limits:
              memory: 64Mi
              cpu: 100m
          volumeMounts:
            - name: conf
              mountPath: /conf
            - name: conf
              mountPath: /etc/agent.conf
              subPath: agent.conf
            - name: token
              mountPath: /token
            - name: info
              mountPath: /info
            - name: state
              mountPath: /state
            - name: cache
              mountPath: /cache
EOF
#---
kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
POD=$(kubectl get pods -n lab -l app=agent --field-selector spec.nodeName=devops-cluster-worker -o jsonpath='{.items[0].metadata.name}')
#---
kubectl describe pod $POD -n lab
#---
kubectl describe ds agent -n lab
#---
kubectl exec -n lab $POD -- env | sort
#---
kubectl exec -n lab $POD -- ls /conf /token /info
#---
kubectl exec -n lab $POD -- cat /etc/agent.conf /token/key /info/app
#---
kubectl exec -n lab $POD -- sh -c 'echo x > /conf/LEVEL'
#---
kubectl exec -n lab $POD -- readlink /conf/LEVEL
#---
kubectl exec -n lab $POD -- sh -c 'echo kept > /state/note'; docker exec devops-cluster-worker cat /var/lib/agent/note
#---
docker exec devops-cluster-worker2 ls /var/lib/agent/note
#---
kubectl exec -n lab $POD -- id
#---
kubectl exec -n lab $POD -- cat /etc/resolv.conf
#---
kubectl exec -n lab $POD -- ls /var/run/secrets/kubernetes.io/serviceaccount
#---
kubectl exec -n lab $POD -- cat /nope
#---
kubectl exec -n lab $POD -- ls /
#---
kubectl exec -n lab $POD -- sh -c 'curl localhost'
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: socket
  namespace: lab
spec:
  selector:
    matchLabels:
      app: socket
  template:
    metadata:
      labels:
        app: socket
    spec:
      volumes:
        - name: s
          hostPath:
            path: /var/run/docker.sock
            type: Socket
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
          volumeMounts:
            - name: s
              mountPath: /s
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: nokey
  namespace: lab
spec:
  selector:
    matchLabels:
      app: nokey
  template:
    metadata:
      labels:
        app: nokey
    spec:
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
          env:
            - name: A
              valueFrom:
                secretKeyRef:
                  name: token
                  key: other
EOF
#---
sleep 6; kubectl get pods -n lab
#---
kubectl get events -n lab --field-selector type=Warning -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort -u
#---
kubectl set env ds/agent -n lab --from=secret/token --prefix=S_ --dry-run=client -o jsonpath='{.spec.template.spec.containers[0].env[-1]}{"\n"}'
#---
kubectl get cm,secret -n lab
