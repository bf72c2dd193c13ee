# Jobs that meet nodes, quotas and mistakes, and what they do not do that a DaemonSet does
kubectl create ns lab; kubectl config set-context --current --namespace lab; sleep 1
cat > setup.yaml <<'EOF'
apiVersion: batch/v1
kind: Job
metadata:
  name: setup
spec:
  completions: 2
  parallelism: 2
  template:
    metadata:
      labels:
        app: setup
    spec:
      restartPolicy: Never
      terminationGracePeriodSeconds: 1
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels:
                  app: setup
      containers:
        - name: main
          image: busybox:1.36
          command: [sh, -c, 'echo set up $NODE; sleep 2']
          env:
            - name: NODE
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
EOF
job() {
  printf '{"apiVersion":"batch/v1","kind":"Job","metadata":{"name":"%s"},"spec":{%s"template":{"spec":{%s"restartPolicy":"Never","nodeSelector":{"kubernetes.io/hostname":"devops-cluster-worker"},"terminationGracePeriodSeconds":1,"containers":[{"name":"main","image":"busybox:1.36","command":["sh","-c","%s"]}]}}}}\n' "$1" "${2:+$2,}" "${4:+$4,}" "$3"
}
counts() { kubectl get job "$1" -o json | jq -c '.status | del(.startTime, .completionTime) | .conditions |= [.[]? | .type + "=" + .status]'; }
#---
kubectl apply -f setup.yaml; kubectl wait --for=condition=complete job/setup --timeout=60s; kubectl logs -l app=setup | sort
#---
kubectl apply -f setup.yaml; kubectl get job setup --show-labels
#---
sed 's/sleep 2/sleep 1/' setup.yaml | kubectl apply -f - 2>&1 | cut -c1-60
#---
kubectl replace -f setup.yaml 2>&1 | cut -c1-60
#---
kubectl delete pods -l app=setup >/dev/null; sleep 3; kubectl get jobs,pods
#---
kubectl replace --force -f setup.yaml; kubectl wait --for=condition=complete job/setup --timeout=60s
#---
kubectl rollout history job/setup
#---
kubectl rollout undo job/setup
#---
kubectl label job setup team=blue; kubectl get job setup -o jsonpath='{.metadata.generation} {.spec.template.metadata.labels.team}{"\n"}'
#---
sed '/restartPolicy/d; s/name: setup/name: other/' setup.yaml | kubectl apply -f -
#---
sed 's/completions: 2/replicas: 2/; s/name: setup/name: other/' setup.yaml | kubectl apply -f -
#---
sed 's#batch/v1#apps/v1#' setup.yaml | kubectl apply -f -
#---
kubectl create job setup --image=busybox:1.36
#---
kubectl create job again --from=job/setup
#---
kubectl create job again --from=job/setup --image=busybox:1.36
#---
kubectl create job again --from=job/setup -- true
#---
kubectl delete -f setup.yaml --cascade=foreground; kubectl get pods
#---
job slow '' 'sleep 1000' | kubectl apply -f -
job paused '"activeDeadlineSeconds":8' 'sleep 1000' | kubectl apply -f -; sleep 3
kubectl patch job paused -p '{"spec":{"suspend":true}}'; sleep 8; counts paused
#---
kubectl patch job paused -p '{"spec":{"suspend":false}}'; sleep 4; counts paused; kubectl delete job paused
#---
kubectl exec job/slow -- echo inside; kubectl describe pod -l job-name=slow | grep '^Controlled By'
#---
kubectl patch job slow -p '{"spec":{"parallelism":0}}'; sleep 5; counts slow; kubectl get job slow
#---
kubectl patch job slow -p '{"spec":{"parallelism":1}}'; sleep 4
kubectl drain devops-cluster-worker --ignore-daemonsets --pod-selector job-name=slow; sleep 2; counts slow
#---
sleep 12; kubectl get pods -l job-name=slow; counts slow
#---
kubectl uncordon devops-cluster-worker; kubectl delete job slow
job helped '' 'echo done' '"initContainers":[{"name":"sidecar","image":"busybox:1.36","restartPolicy":"Always","command":["sleep","1000"]}]' | kubectl apply -f -
kubectl wait --for=condition=complete job/helped --timeout=60s; kubectl logs job/helped
#---
job refused '' true '"serviceAccountName":"missing"' | kubectl apply -f -; sleep 2; kubectl get job refused; counts refused
kubectl get events --field-selector involvedObject.name=refused -o jsonpath='{.items[0].reason}: {.items[0].message}{"\n"}'
#---
kubectl create sa missing; kubectl wait --for=condition=complete job/refused --timeout=60s
#---
job short '"backoffLimit":0' 'sleep 1000' '"activeDeadlineSeconds":3' | kubectl apply -f -; kubectl wait --for=condition=failed job/short --timeout=60s; counts short
#---
job none '"completions":0' true | kubectl apply -f -; sleep 2; kubectl get job none; counts none
#---
kubectl create quota few --hard=count/jobs.batch=4; sleep 2; kubectl get quota few -o jsonpath='{.status.used}{"\n"}'; kubectl create job fifth --image=busybox:1.36
