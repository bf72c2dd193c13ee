# Manifests as they come from old posts and templates
kubectl create ns lab
#---
cat > agent.yaml <<'EOF'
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
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
EOF
#---
sed 's#apps/v1#extensions/v1beta1#' agent.yaml | kubectl create -f -
#---
sed 's#apps/v1#v1#' agent.yaml | kubectl apply -f -
#---
sed '/^apiVersion/d' agent.yaml | kubectl apply -f -
#---
sed '/^kind/d' agent.yaml | kubectl apply --validate=false -f -
#---
sed '/^  selector/,+2d' agent.yaml | kubectl apply -f -
#---
sed '/matchLabels/d' agent.yaml | kubectl apply -f -
#---
sed 's/name: agent/name: {{ .Release.Name }}/' agent.yaml | kubectl apply -f -
#---
sed 's/image: .*/image: ${IMAGE}/' agent.yaml | kubectl apply --dry-run=server -f -
#---
sed 's/image: .*/image: busybox: 1.36/' agent.yaml | kubectl apply -f -
#---
sed 's/image: .*/image:/' agent.yaml | kubectl apply -f -
#---
sed 's/image: .*/image: " busybox"/' agent.yaml | kubectl apply --dry-run=server -f -
#---
sed 's/- name: main/  name: main/' agent.yaml | kubectl apply -f -
#---
sed 's/app: agent/app: 1.0/' agent.yaml | kubectl apply -f -
#---
sed 's/app: agent/app: yes/' agent.yaml | kubectl create -f -
#---
sed 's/^spec:/spec:\n  replicas: 3\n  templateGeneration: 1/' agent.yaml | kubectl create --validate=false --dry-run=server -f -
#---
sed 's/^spec:/spec:\n  replicas: 3/' agent.yaml | kubectl apply --server-side -f -
#---
sed 's/^spec:/spec:\n  minReadySeconds: 1\n  minReadySeconds: 2/' agent.yaml | kubectl apply --dry-run=server -o jsonpath='{.spec.minReadySeconds}{"\n"}' -f -
#---
sed 's/name: agent/generateName: agent-/' agent.yaml | kubectl create --dry-run=server -f -
#---
(cat agent.yaml; cat agent.yaml) | kubectl apply --dry-run=server -f -
#---
(cat agent.yaml; echo '--- # next'; echo 'just text') | kubectl apply --dry-run=server -f -
#---
(echo '- a'; echo '- b') | kubectl apply -f -
#---
printf '<!DOCTYPE html>\n<html lang="en">\n<style>a { color: red; }</style>\n' | kubectl apply -f -
#---
sed 's/name: agent/name: a-very-long-name-for-a-daemonset-that-goes-past-what-a-label-can-hold/' agent.yaml | kubectl apply -f -; sleep 3; kubectl get pods -n lab -o name | cut -c1-62
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: b
  namespace: lab
spec:
  selector:
    matchLabels:
      app: b
  template:
    metadata:
      labels:
        app: b
      annotations:
        scheduler.alpha.kubernetes.io/critical-pod: ""
        container.apparmor.security.beta.kubernetes.io/main: unconfined
        seccomp.security.alpha.kubernetes.io/pod: runtime/default
        prometheus.io/port: "9100"
    spec:
      nodeSelector:
        node-role.kubernetes.io/master: ""
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: c
  namespace: lab
spec:
  selector:
    matchLabels:
      app: c
  template:
    metadata:
      labels:
        app: c
      annotations:
        prometheus.io/scrape: true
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
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: c
  namespace: lab
spec:
  selector:
    matchLabels:
      app: c
  template:
    metadata:
      labels:
        app: c
    spec:
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
          tolerations:
            - operator: Exists
          hostNetwork: true
          privileged: true
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: c
  namespace: lab
spec:
  selector:
    matchLabels:
      app: c
  template:
    metadata:
      labels:
        app: c
    spec:
      securityContext:
        privileged: true
        capabilities:
          add:
            - NET_ADMIN
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: c
  namespace: lab
spec:
  selector:
    matchLabels:
      app: c
  template:
    metadata:
      labels:
        app: c
    spec:
      tolerations:
        - key: "*"
          operator: exists
          effect: noschedule
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: c
  namespace: lab
spec:
  selector:
    matchLabels:
      app: c
  template:
    metadata:
      labels:
        app: c
    spec:
      priority: 100
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: d
  namespace: lab
spec:
  selector:
    matchLabels:
      app: d
  template:
    metadata:
      labels:
        app: d
    spec:
      volumes:
        - name: a
          hostPath:
            path: var/../log
          emptyDir: {}
        - name: a.b
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: d
  namespace: lab
spec:
  selector:
    matchLabels:
      app: d
  template:
    metadata:
      labels:
        app: d
    spec:
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
          resources:
            limits:
              cpu: 1.5m
              memory: 1000
              hugepages-2Mi: 1Mi
          livenessProbe:
            httpGet:
              port: "8080"
            exec:
              command:
                - a
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: d
  namespace: lab
spec:
  selector:
    matchLabels:
      app: d
  template:
    metadata:
      labels:
        app: d
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: []
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: d
  namespace: lab
spec:
  selector:
    matchLabels:
      app: d
  template:
    metadata:
      labels:
        app: d
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - {}
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: e
  namespace: lab
spec:
  selector:
    matchLabels:
      app: e
  template:
    metadata:
      labels:
        app: e
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - key: cpus
                    operator: Gt
                    values:
                      - many
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: f
  namespace: lab
spec:
  selector:
    matchExpressions:
      - key: app
        operator: In
        values:
          - f
          - g
      - key: tier
        operator: DoesNotExist
  template:
    metadata:
      labels:
        app: f
    spec:
      imagePullSecrets:
        - name: none
      automountServiceAccountToken: false
      hostname: fixed
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
EOF
#---
sleep 4; kubectl get ds -n lab -o wide
#---
kubectl describe ds f b -n lab | grep -vE 'SuccessfulCreate|^ +(Type|----)'
#---
kubectl get events -n lab --field-selector type=Warning -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort -u
#---
kubectl get ds -n lab -o yaml | kubectl apply -f - 2>&1 | sort
