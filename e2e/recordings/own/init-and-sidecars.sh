# Several containers, started in order
kubectl create ns lab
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
      initContainers:
        - name: seed
          image: busybox:1.36
          command:
            - sh
            - -c
            - echo seeding; sleep 8; echo sown > /work/seed
          volumeMounts:
            - name: work
              mountPath: /work
        - name: side
          image: busybox:1.36
          restartPolicy: Always
          command:
            - sh
            - -c
            - trap exit TERM; echo beside; sleep 9999 & wait
      volumes:
        - name: work
          emptyDir: {}
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; cat /work/seed; sleep 9999 & wait
          volumeMounts:
            - name: work
              mountPath: /work
        - name: helper
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; echo helping; sleep 9999 & wait
EOF
#---
sleep 5; kubectl get pods -n lab
#---
POD=$(kubectl get pods -n lab -l app=agent --field-selector spec.nodeName=devops-cluster-worker -o jsonpath='{.items[0].metadata.name}')
#---
kubectl logs $POD -n lab
#---
kubectl logs $POD -n lab -c seed
#---
kubectl exec $POD -n lab -c main -- true
#---
kubectl get pod $POD -n lab -o jsonpath='{range .status.conditions[*]}{.type}={.status} {.reason} {.message}{"\n"}{end}'
#---
kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
kubectl get pods -n lab
#---
kubectl get ds -n lab -o wide
#---
kubectl logs $POD -n lab
#---
kubectl logs $POD -n lab --all-containers --prefix | sort
#---
kubectl logs $POD -n lab helper
#---
kubectl logs ds/agent -n lab -c side --all-pods | sort
#---
kubectl exec $POD -n lab -- cat /work/seed
#---
kubectl exec $POD -n lab -c seed -- ls
#---
kubectl exec $POD -n lab -c nope -- ls
#---
kubectl describe pod $POD -n lab
#---
kubectl apply -f - <<'EOF'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: live
  namespace: lab
spec:
  selector:
    matchLabels:
      app: live
  template:
    metadata:
      labels:
        app: live
    spec:
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; touch /tmp/ok; echo up; sleep 9999 & wait
          livenessProbe:
            exec:
              command:
                - cat
                - /tmp/ok
            periodSeconds: 1
            failureThreshold: 2
          lifecycle:
            preStop:
              exec:
                command:
                  - sh
                  - -c
                  - exit 1
EOF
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
            - trap exit TERM; sleep 100000 & wait
          readinessProbe:
            httpGet:
              path: /healthz
              port: 8080
            periodSeconds: 2
          startupProbe:
            exec:
              command:
                - "true"
            periodSeconds: 1
EOF
#---
kubectl rollout status ds/live -n lab --timeout=60s | tail -1
#---
LIVE=$(kubectl get pods -n lab -l app=live --field-selector spec.nodeName=devops-cluster-worker -o jsonpath='{.items[0].metadata.name}')
#---
kubectl exec $LIVE -n lab -- rm /tmp/ok; sleep 7; kubectl get pod $LIVE -n lab
#---
kubectl logs $LIVE -n lab --previous
#---
kubectl get pod $LIVE -n lab -o jsonpath='{.status.containerStatuses[0].restartCount} {.status.containerStatuses[0].lastState.terminated.exitCode}{"\n"}'
#---
kubectl get events -n lab --field-selector involvedObject.name=$LIVE -o custom-columns=TYPE:.type,REASON:.reason,MESSAGE:.message
#---
kubectl describe ds web -n lab | grep -E 'Readiness|Startup|Status'
#---
WEB=$(kubectl get pods -n lab -l app=web --field-selector spec.nodeName=devops-cluster-worker -o jsonpath='{.items[0].metadata.name}')
#---
kubectl describe pod $WEB -n lab | sed -n '/^Conditions/,/^Volumes/p;/^Events/,$p'
