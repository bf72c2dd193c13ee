# nodeName in a template, and two DaemonSets with one selector
kubectl create ns lab
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: pinned
  namespace: lab
spec:
  selector:
    matchLabels:
      app: pinned
  template:
    metadata:
      labels:
        app: pinned
    spec:
      nodeName: devops-cluster-worker2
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
  name: ghost
  namespace: lab
spec:
  selector:
    matchLabels:
      app: ghost
  template:
    metadata:
      labels:
        app: ghost
    spec:
      nodeName: nowhere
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
  name: fields
  namespace: lab
spec:
  selector:
    matchLabels:
      app: fields
  template:
    metadata:
      labels:
        app: fields
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchFields:
                  - key: metadata.name
                    operator: NotIn
                    values:
                      - devops-cluster-worker2
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 5
              preference:
                matchExpressions:
                  - key: a
                    operator: Exists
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
  name: custom
  namespace: lab
spec:
  selector:
    matchLabels:
      app: custom
  template:
    metadata:
      labels:
        app: custom
    spec:
      schedulerName: mine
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
  name: gated
  namespace: lab
spec:
  selector:
    matchLabels:
      app: gated
  template:
    metadata:
      labels:
        app: gated
    spec:
      schedulingGates:
        - name: example.com/wait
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
  name: gpu
  namespace: lab
spec:
  selector:
    matchLabels:
      app: gpu
  template:
    metadata:
      labels:
        app: gpu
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
              nvidia.com/gpu: 1
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: disk
  namespace: lab
spec:
  selector:
    matchLabels:
      app: disk
  template:
    metadata:
      labels:
        app: disk
    spec:
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
          resources:
            requests:
              ephemeral-storage: 900Ti
              memory: 100Gi
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: runtime
  namespace: lab
spec:
  selector:
    matchLabels:
      app: runtime
  template:
    metadata:
      labels:
        app: runtime
    spec:
      runtimeClassName: gvisor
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
  name: claim
  namespace: lab
spec:
  selector:
    matchLabels:
      app: claim
  template:
    metadata:
      labels:
        app: claim
    spec:
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: data
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
EOF
#---
sleep 7; kubectl get ds -n lab
#---
kubectl get pods -n lab -o wide
#---
kubectl get events -n lab --field-selector type=Warning -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort -u
#---
kubectl get pods -n lab -l app=fields -o jsonpath='{.items[0].spec.affinity}{"\n"}'
#---
kubectl get pods -n lab -l app=pinned -o jsonpath='{.items[0].spec.affinity}{.items[0].spec.nodeName}{"\n"}'
#---
kubectl describe pod -n lab -l app=gpu | grep -v '^Name:' | head -45
#---
kubectl get pods -n lab -l app=gated -o jsonpath='{.items[0].status}{"\n"}'
#---
kubectl rollout status ds/ghost -n lab
#---
kubectl rollout status ds/custom -n lab --timeout=2s
#---
kubectl rollout status ds/custom -n lab --watch=false
#---
kubectl describe ds runtime -n lab | tail -6
#---
kubectl logs ds/gpu -n lab; kubectl exec ds/gpu -n lab -- ls
#---
kubectl delete ds -n lab ghost custom gated gpu disk runtime claim fields
#---
kubectl get ds pinned -n lab -o json | jq '.metadata = {name: "twin", namespace: "lab"} | del(.status, .spec.template.spec.nodeName)' | kubectl apply -f -
#---
kubectl rollout status ds/twin -n lab --timeout=60s | tail -1
#---
sleep 2; kubectl get pods -n lab -o custom-columns=OWNER:.metadata.ownerReferences[0].name,NODE:.spec.nodeName,APP:.metadata.labels.app
#---
kubectl run stray -n lab --image=busybox:1.36 --labels=app=pinned --overrides='{"spec":{"nodeName":"devops-cluster-control-plane","terminationGracePeriodSeconds":1}}' -- sleep 1000
#---
sleep 6; kubectl get pod stray -n lab
#---
kubectl get ds -n lab
#---
kubectl get controllerrevisions -n lab --show-labels
