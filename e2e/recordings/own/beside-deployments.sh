# Deployments, bare Pods and Services next to a DaemonSet
kubectl create ns lab; kubectl config set-context --current --namespace lab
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
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
          ports:
            - name: metrics
              containerPort: 9100
EOF
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: lab
spec:
  replicas: 2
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
            - trap exit TERM; sleep 100000 & wait
EOF
#---
kubectl rollout status deploy/web | tail -1; kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
kubectl get deploy,rs -o wide
#---
kubectl describe deploy web
#---
kubectl scale deploy web --replicas=4; kubectl rollout status deploy/web | tail -1
#---
kubectl get pods -l app=web -o custom-columns=NODE:.spec.nodeName --no-headers | sort | uniq -c
#---
kubectl expose ds agent --port=9100
#---
kubectl create service clusterip agent --clusterip=None --tcp=9100:9100
#---
sleep 2; kubectl get svc,endpoints
#---
kubectl describe svc agent | grep -v Endpoints
#---
kubectl get endpointslices -o custom-columns=PORTS:.ports[*].port,NODES:.endpoints[*].conditions.ready
#---
kubectl run once --image=busybox:1.36 --restart=Never -- sh -c 'echo done'
#---
kubectl run fails --image=busybox:1.36 --restart=Never --command -- sh -c 'exit 2'
#---
sleep 5; kubectl get pods once fails
#---
kubectl logs once
#---
kubectl exec once -- ls
#---
kubectl get pods --field-selector status.phase!=Running -o name
#---
kubectl delete pods --field-selector status.phase=Succeeded
#---
kubectl create pdb web --selector=app=web --min-available=4; sleep 2; kubectl get pdb
#---
kubectl drain devops-cluster-worker --ignore-daemonsets --pod-selector app=web --timeout=3s 2>&1 | grep -v '^evicting' | cut -c1-60 | sort -u | head -3
#---
kubectl uncordon devops-cluster-worker
#---
kubectl set image deploy/web main=busybox:1.37; kubectl delete pdb web; kubectl rollout status deploy/web | tail -1
#---
kubectl rollout history deploy/web
#---
kubectl rollout undo deploy/web; kubectl rollout status deploy/web | tail -1
#---
sleep 3; kubectl get rs
#---
kubectl get deploy web -o yaml | sed 's/^kind: Deployment/kind: DaemonSet/' | kubectl create -f - 2>&1 | cut -c1-330
#---
kubectl autoscale ds agent --max=3
#---
kubectl create job once --image=busybox:1.36 -- true
#---
kubectl delete all --all | sed 's/web-[a-z0-9-]*/web/' | sort -u
