# Jobs: work that runs once, beside a DaemonSet that runs for ever
kubectl create ns lab; kubectl config set-context --current --namespace lab; sleep 1
job() {
  printf '{"apiVersion":"batch/v1","kind":"Job","metadata":{"name":"%s"},"spec":{%s"template":{"spec":{"restartPolicy":"%s","nodeSelector":{"kubernetes.io/hostname":"devops-cluster-worker"},"terminationGracePeriodSeconds":1,"containers":[{"name":"main","image":"busybox:1.36","command":["sh","-c","%s"]}]}}}}\n' "$1" "${2:+$2,}" "${4:-Never}" "$3"
}
conditions() { kubectl get job "$1" -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason}: {.message}{"\n"}{end}'; }
reasons() { kubectl get events --field-selector "involvedObject.kind=Job,involvedObject.name=$1" -o jsonpath='{range .items[*]}{.type} {.reason} {.source.component}: {.message}{"\n"}{end}' | sed 's/: [a-z]*-[a-z0-9-]*$//' | sort; }
#---
kubectl create job hello --image=busybox:1.36 --dry-run=client -o yaml -- echo hello
#---
kubectl create job hello
#---
kubectl create job --image=busybox:1.36
#---
kubectl create job hello --from=cronjob/nightly
#---
kubectl create job hello --image=busybox:1.36 -- echo hello
#---
kubectl wait --for=condition=complete job/hello --timeout=60s
#---
kubectl logs job/hello
#---
kubectl get jobs
#---
kubectl get job hello -o wide
#---
kubectl get job hello -o yaml
#---
kubectl describe job hello
#---
kubectl get all
#---
kubectl get pods -l job-name=hello -o json | jq '.items[0].metadata | {labels, finalizers, generateName, ownerReferences}'
#---
kubectl get job hello -o json --show-managed-fields | jq -c '.metadata.managedFields[] | [.manager, .subresource, .fieldsV1]'
#---
kubectl get jobs --field-selector status.successful=1 -o name
#---
kubectl scale job hello --replicas=2
#---
kubectl rollout status job/hello
#---
kubectl rollout restart job/hello
#---
kubectl expose job hello --port=80
#---
kubectl set image job/hello hello=busybox:1.37 2>&1 | sed 's/Invalid value: .*: field/Invalid value: …: field/'
#---
kubectl patch job hello -p '{"spec":{"completions":2,"completionMode":"Indexed"}}'
#---
kubectl exec job/hello -- true
#---
kubectl get job hello -o json | jq '.metadata = {name: "copy"}' | kubectl create -f - 2>&1 | cut -c1-70
#---
kubectl explain job.spec.backoffLimit
#---
job always '' true Always | kubectl apply -f -
#---
job bad '"parallelism":-1,"completions":-1,"backoffLimit":-1,"activeDeadlineSeconds":-1,"ttlSecondsAfterFinished":-1,"completionMode":"Sometimes","podReplacementPolicy":"Soon"' true | kubectl apply -f -
#---
job bad '"completionMode":"Indexed","parallelism":2' true | kubectl apply -f -
#---
job bad '"manualSelector":true' true | kubectl apply -f -
#---
job with.dots '' true | kubectl apply --dry-run=server -f -
#---
job many '"completions":4,"parallelism":2' 'sleep 1' | kubectl apply -f -; kubectl wait --for=condition=complete job/many --timeout=60s
#---
kubectl get job many; reasons many
#---
job indexed '"completions":3,"parallelism":3,"completionMode":"Indexed"' 'echo $JOB_COMPLETION_INDEX $(hostname)' | kubectl apply -f -; kubectl wait --for=condition=complete job/indexed --timeout=60s
#---
kubectl logs -l job-name=indexed | sort; kubectl get job indexed -o jsonpath='{.status.completedIndexes}{"\n"}'
#---
kubectl get pods -l batch.kubernetes.io/job-completion-index=1 -o json | jq -c '.items[0] | .metadata.generateName, .metadata.annotations, .spec.containers[0].env'
#---
kubectl describe job indexed | sed -n '/^Parallelism/,/^Pods Statuses/p;/^Completed Indexes/p'
#---
job fails '"backoffLimit":1' 'echo oops; exit 3' | kubectl apply -f -
job restarts '"backoffLimit":1' 'exit 3' OnFailure | kubectl apply -f -
job late '"activeDeadlineSeconds":5' 'sleep 1000' | kubectl apply -f -
job brief '"ttlSecondsAfterFinished":2' true | kubectl apply -f -
job queue '"parallelism":2' true | kubectl apply -f -
sleep 7; kubectl get job fails -o jsonpath='{.status.failed} failed, {.status.active} active{"\n"}'
#---
kubectl wait --for=condition=failed job/fails job/restarts job/late --timeout=60s
#---
conditions fails; reasons fails; kubectl get pods -l job-name=fails
#---
conditions restarts; reasons restarts; kubectl get pods -l job-name=restarts
#---
conditions late; reasons late; kubectl get job late -o json | jq -c '.status | del(.conditions, .startTime)'
#---
kubectl get jobs
#---
kubectl wait --for=condition=complete job/fails --timeout=1s
#---
job held '"suspend":true' 'sleep 1000' | kubectl apply -f -; sleep 2; kubectl get job held; conditions held
#---
kubectl describe job held
#---
kubectl patch job held -p '{"spec":{"suspend":false}}'; sleep 1; kubectl wait --for=condition=ready pod -l job-name=held --timeout=30s >/dev/null; sleep 2
kubectl get job held; conditions held; kubectl get job held -o json | jq -c '.status | del(.conditions, .startTime)'
#---
kubectl get pods -l job-name=held -o jsonpath='{.items[0].metadata.finalizers}{"\n"}'
#---
kubectl patch job held -p '{"spec":{"suspend":true}}'; sleep 6; conditions held; reasons held; kubectl get job held -o json | jq -c '.status | del(.conditions, .startTime)'
#---
kubectl patch job held -p '{"spec":{"suspend":false}}'; sleep 4; kubectl delete pod -l job-name=held >/dev/null; sleep 2; kubectl get job held -o json | jq -c '.status | del(.conditions, .startTime)'
#---
job kept '' 'sleep 1000' | kubectl apply -f -; sleep 4; kubectl delete job kept --cascade=orphan; sleep 2
kubectl get pods -l job-name=kept -o json | jq -c '.items[] | [.status.phase, .metadata.finalizers, .metadata.ownerReferences]'
#---
kubectl delete jobs --all; sleep 5; kubectl get pods
