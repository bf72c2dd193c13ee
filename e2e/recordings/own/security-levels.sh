# Pod Security: enforce, warn and audit
kubectl create ns lab
#---
kubectl label ns lab pod-security.kubernetes.io/enforce=baseline pod-security.kubernetes.io/warn=restricted
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: plain
  namespace: lab
spec:
  selector:
    matchLabels:
      app: plain
  template:
    metadata:
      labels:
        app: plain
    spec:
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl rollout status ds/plain -n lab --timeout=60s | tail -1
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: host
  namespace: lab
spec:
  selector:
    matchLabels:
      app: host
  template:
    metadata:
      labels:
        app: host
    spec:
      hostNetwork: true
      hostPID: true
      volumes:
        - name: root
          hostPath:
            path: /
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
          ports:
            - containerPort: 9100
          securityContext:
            privileged: true
            capabilities:
              add:
                - SYS_ADMIN
                - NET_RAW
EOF
#---
sleep 2; kubectl get ds -n lab
#---
kubectl get events -n lab --field-selector reason=FailedCreate -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort -u
#---
kubectl label --dry-run=server --overwrite ns lab pod-security.kubernetes.io/enforce=restricted
#---
kubectl label --overwrite ns lab pod-security.kubernetes.io/enforce=strict
#---
kubectl label ns lab pod-security.kubernetes.io/enforce-version=1.30
#---
kubectl label ns lab pod-security.kubernetes.io/enforse=baseline
#---
kubectl label --dry-run=server --overwrite ns kube-system pod-security.kubernetes.io/enforce=baseline 2>&1 | head -1
#---
kubectl run one --image=busybox:1.36
#---
kubectl create deployment web --image=nginx
#---
sleep 2; kubectl get deploy,rs
#---
kubectl get deploy web -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason}{"\n"}{end}' | sort
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: safe
  namespace: lab
spec:
  selector:
    matchLabels:
      app: safe
  template:
    metadata:
      labels:
        app: safe
    spec:
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 3000
        fsGroup: 2000
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; id; touch /x; sleep 9999 & wait
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop:
                - ALL
EOF
#---
kubectl rollout status ds/safe -n lab --timeout=60s | tail -1
#---
POD=$(kubectl get pods -n lab -l app=safe --field-selector spec.nodeName=devops-cluster-worker -o jsonpath='{.items[0].metadata.name}')
#---
kubectl logs $POD -n lab | sort
#---
kubectl exec $POD -n lab -- whoami
#---
kubectl describe pod $POD -n lab | grep -iE 'seccomp|QoS|Service Account'
#---
kubectl label ns lab pod-security.kubernetes.io/enforce- pod-security.kubernetes.io/warn-
#---
kubectl patch ds host -n lab --type=json -p '[{"op":"remove","path":"/spec/template/spec/containers/0/securityContext"}]'
#---
kubectl rollout status ds/host -n lab --timeout=60s | tail -1
#---
kubectl get pods -n lab -l app=host -o wide
#---
HOST=$(kubectl get pods -n lab -l app=host --field-selector spec.nodeName=devops-cluster-worker -o jsonpath='{.items[0].metadata.name}')
#---
kubectl exec $HOST -n lab -- hostname
#---
kubectl get pod $HOST -n lab -o jsonpath='{.spec.containers[0].ports}{"\n"}{.spec.tolerations[*].key}{"\n"}'
#---
kubectl get ns -L pod-security.kubernetes.io/enforce
