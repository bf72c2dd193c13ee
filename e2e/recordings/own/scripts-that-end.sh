# Containers that exit, and hooks and probes that misbehave
kubectl create namespace lab
#---
cat > once.yaml <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: once
  namespace: lab
spec:
  selector:
    matchLabels:
      app: once
  template:
    metadata:
      labels:
        app: once
    spec:
      containers:
        - name: main
          image: busybox:1.36
          command: ["sh", "-c", "echo configured $NODE"]
          env:
            - name: NODE
              valueFrom: {fieldRef: {fieldPath: spec.nodeName}}
EOF
kubectl apply -f once.yaml
#---
cat > typo.yaml <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: typo
  namespace: lab
spec:
  selector:
    matchLabels:
      app: typo
  template:
    metadata:
      labels:
        app: typo
    spec:
      containers:
        - name: main
          image: busybox:1.36
          command: ["slep", "10"]
          env:
            - name: NODE
              valueFrom: {fieldRef: {fieldPath: spec.nodeName}}
EOF
kubectl apply -f typo.yaml
#---
cat > nocmd.yaml <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: nocmd
  namespace: lab
spec:
  selector:
    matchLabels:
      app: nocmd
  template:
    metadata:
      labels:
        app: nocmd
    spec:
      containers:
        - name: main
          image: busybox:1.36
          command: ["sh", "-c", "cat /etc/agent.conf || exit 3"]
          env:
            - name: NODE
              valueFrom: {fieldRef: {fieldPath: spec.nodeName}}
EOF
kubectl apply -f nocmd.yaml
#---
cat > hook.yaml <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: hook
  namespace: lab
spec:
  selector:
    matchLabels:
      app: hook
  template:
    metadata:
      labels:
        app: hook
    spec:
      containers:
        - name: main
          image: busybox:1.36
          command: ["sh", "-c", "trap exit TERM; echo up on $NODE; sleep 100000 & wait"]
          env:
            - name: NODE
              valueFrom: {fieldRef: {fieldPath: spec.nodeName}}
          lifecycle:
            postStart:
              exec: {command: ["sh", "-c", "echo started > /tmp/mark"]}
          startupProbe:
            exec: {command: [cat, /tmp/mark]}
            periodSeconds: 1
          readinessProbe:
            tcpSocket: {port: 8080}
            periodSeconds: 2
EOF
kubectl apply -f hook.yaml
#---
cat > files.yaml <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: files
  namespace: lab
spec:
  selector:
    matchLabels:
      app: files
  template:
    metadata:
      labels:
        app: files
    spec:
      volumes:
        - name: conf
          hostPath: {path: /etc/hostname, type: Directory}
      containers:
        - name: main
          image: busybox:1.36
          command: ["sh", "-c", "trap exit TERM; echo up on $NODE; sleep 100000 & wait"]
          env:
            - name: NODE
              valueFrom: {fieldRef: {fieldPath: spec.nodeName}}
          volumeMounts:
            - {name: conf, mountPath: /conf}
EOF
kubectl apply -f files.yaml
#---
cat > ro.yaml <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: ro
  namespace: lab
spec:
  selector:
    matchLabels:
      app: ro
  template:
    metadata:
      labels:
        app: ro
    spec:
      securityContext: {runAsUser: 1000, runAsGroup: 2000}
      containers:
        - name: main
          image: busybox:1.36
          command: ["sh", "-c", "trap exit TERM; echo up on $NODE; sleep 100000 & wait"]
          env:
            - name: NODE
              valueFrom: {fieldRef: {fieldPath: spec.nodeName}}
          securityContext: {readOnlyRootFilesystem: true}
EOF
kubectl apply -f ro.yaml
#---
sleep 22; kubectl get ds -n lab hook files ro
#---
kubectl get pods -n lab -l app=once -o jsonpath='{range .items[*]}{.status.containerStatuses[0].lastState.terminated.reason} {.status.containerStatuses[0].lastState.terminated.exitCode} {.status.phase}{"\n"}{end}'
#---
kubectl logs -n lab -l app=once | sort
#---
kubectl get pods -n lab -l app=typo -o jsonpath='{.items[0].status.containerStatuses[0].lastState.terminated.reason} {.items[0].status.containerStatuses[0].lastState.terminated.exitCode}{"\n"}'
#---
kubectl logs -n lab -l app=nocmd
#---
kubectl get pods -n lab -l 'app in (hook,files,ro)' --sort-by=.metadata.labels.app
#---
kubectl get events -n lab --field-selector reason=FailedMount -o jsonpath='{.items[0].message}{"\n"}'
#---
kubectl get events -n lab --field-selector reason=Unhealthy -o custom-columns=M:.message --no-headers | grep -c Readiness
#---
kubectl describe pods -n lab -l app=hook | grep -E 'Readiness:|Startup:|ContainersReady' | sort -u
#---
kubectl logs -n lab -l app=files --tail=1 2>&1 | head -1
#---
# on any node
kubectl exec -n lab ds/files -- ls
#---
kubectl exec -n lab ds/ro -- touch /x
#---
kubectl exec -n lab ds/ro -- sh -c 'id -u; id -g; exit 7'
#---
kubectl exec -n lab ds/hook -- cat /tmp/mark
#---
kubectl patch ds once -n lab -p '{"spec":{"template":{"spec":{"restartPolicy":"OnFailure"}}}}'
#---
kubectl patch ds once -n lab -p '{"spec":{"template":{"spec":{"activeDeadlineSeconds":5}}}}'
#---
kubectl rollout status ds/hook -n lab --timeout=2s
#---
kubectl rollout status ds/hook -n lab --watch=false
#---
kubectl wait ds/ro -n lab --for=jsonpath='{.status.numberReady}'=2
#---
kubectl wait pods -n lab -l app=hook --for=condition=Ready --timeout=1s
#---
kubectl patch ds hook -n lab --type=json -p '[{"op":"remove","path":"/spec/template/spec/containers/0/readinessProbe"}]'
#---
kubectl rollout status ds/hook -n lab --timeout=40s >/dev/null; sleep 2
kubectl get ds hook -n lab -o jsonpath='{.status}{"\n"}'
#---
kubectl get pods -n lab --field-selector=status.phase=Pending -o name | wc -l
#---
kubectl delete ds --all -n lab
