# Host ports, Pods that attract or repel, and a priority that evicts
kubectl create ns lab
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: exporter
  namespace: lab
spec:
  selector:
    matchLabels:
      app: exporter
  template:
    metadata:
      labels:
        app: exporter
    spec:
      hostNetwork: true
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
          ports:
            - containerPort: 9100
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: udp
  namespace: lab
spec:
  selector:
    matchLabels:
      app: udp
  template:
    metadata:
      labels:
        app: udp
    spec:
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
          ports:
            - containerPort: 53
              hostPort: 9100
              protocol: UDP
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Pod
metadata:
  name: db
  namespace: lab
  labels:
    app: db
spec:
  nodeName: devops-cluster-worker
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
  name: near
  namespace: lab
spec:
  selector:
    matchLabels:
      app: near
  template:
    metadata:
      labels:
        app: near
    spec:
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels:
                  app: db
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
  name: spread
  namespace: lab
spec:
  selector:
    matchLabels:
      app: spread
  template:
    metadata:
      labels:
        app: spread
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: zone
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels:
              app: spread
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
kubectl get pods -n lab -o jsonpath='{range .items[?(@.status.phase=="Pending")]}{.metadata.labels.app}: {.status.conditions[0].message}{"\n"}{end}'
#---
kubectl describe ds udp spread -n lab | grep -E 'Port|Topology|Status'
#---
kubectl label node devops-cluster-worker devops-cluster-worker2 zone=a; sleep 5; kubectl get ds spread -n lab
#---
kubectl patch ds exporter -n lab -p '{"spec":{"template":{"spec":{"priorityClassName":"system-node-critical"}}}}'; sleep 12; kubectl get ds -n monitoring; kubectl get ds exporter -n lab
#---
kubectl get events -n monitoring --field-selector reason=Preempted -o custom-columns=MESSAGE:.message --no-headers | sort
#---
kubectl get pods -n monitoring -o wide
#---
kubectl delete ds exporter near spread udp -n lab
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: web
  namespace: lab
spec:
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; mkdir /tmp/www; echo ok > /tmp/www/index.html; httpd -p 8080 -h /tmp/www; sleep 9999 & wait
          ports:
            - name: http
              containerPort: 8080
          readinessProbe:
            httpGet:
              path: /
              port: http
            periodSeconds: 1
            failureThreshold: 1
          livenessProbe:
            tcpSocket:
              port: http
EOF
#---
kubectl rollout status ds/web -n lab --timeout=60s | tail -1
#---
POD=$(kubectl get pods -n lab -l app=web --field-selector spec.nodeName=devops-cluster-worker -o jsonpath='{.items[0].metadata.name}')
#---
kubectl exec $POD -n lab -- wget -qO- localhost:8080
#---
kubectl exec $POD -n lab -- wget -qO- localhost:8081
#---
kubectl create service nodeport web -n lab --tcp=80:8080 --node-port=30080; kubectl patch svc web -n lab -p '{"spec":{"internalTrafficPolicy":"Local"}}'
#---
kubectl get svc web -n lab -o custom-columns=TYPE:.spec.type,PORTS:.spec.ports,POLICY:.spec.internalTrafficPolicy
#---
kubectl exec $POD -n lab -- rm /tmp/www/index.html; sleep 4; kubectl get ds web -n lab
#---
kubectl get events -n lab --field-selector reason=Unhealthy -o custom-columns=REASON:.reason,MESSAGE:.message --no-headers | sort -u
#---
kubectl get endpointslices -n lab -o jsonpath='{range .items[0].endpoints[*]}{.nodeName} {.conditions}{"\n"}{end}' | sort
#---
kubectl get pod $POD -n lab -o jsonpath='{.status.conditions[?(@.type=="Ready")].message}{"\n"}'
#---
kubectl describe node devops-cluster-worker | sed -n '/^Allocated/,/^Events/p'
#---
kubectl annotate ns lab scheduler.alpha.kubernetes.io/node-selector=a=b; kubectl annotate ds web -n lab --list | cut -c1-60 | sort
