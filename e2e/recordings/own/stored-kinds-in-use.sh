# Everyday commands on a CronJob, a StatefulSet and a custom object.
kubectl create ns store
kubectl config set-context --current --namespace=store > /dev/null
cat > all.yaml <<'EOF'
apiVersion: batch/v1
kind: CronJob
metadata: {name: certs}
spec:
  schedule: "@yearly"
  jobTemplate:
    metadata: {labels: {app: certs}}
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: certs, image: "busybox:1.36", command: [echo, renewed]}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: server}
spec:
  replicas: 0
  selector: {matchLabels: {app: server}}
  template:
    metadata: {labels: {app: server}}
    spec:
      containers: [{name: server, image: "busybox:1.36"}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: zones.net.example.com}
spec:
  group: net.example.com
  scope: Namespaced
  names: {kind: Zone, plural: zones}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
EOF
cat > zone.yaml <<'EOF'
apiVersion: net.example.com/v1
kind: Zone
metadata: {name: a, finalizers: [net.example.com/hold]}
spec: {size: 1, tags: [x]}
status: {phase: Given}
EOF
kubectl apply -f all.yaml; sleep 3
#---
kubectl get all
#---
kubectl create job once --from=cronjob/certs; kubectl wait --for=condition=complete job/once --timeout=60s; kubectl logs job/once
#---
kubectl get job once -o jsonpath='{.metadata.labels} {.metadata.annotations} {.metadata.ownerReferences[0].kind} {.metadata.ownerReferences[0].controller} {.metadata.ownerReferences[0].blockOwnerDeletion}{"\n"}'
#---
kubectl patch cj certs -p '{"spec":{"suspend":true}}'; kubectl get cj certs -o jsonpath='{.spec.suspend} {.metadata.generation}{"\n"}'
#---
kubectl delete cj certs; sleep 5; kubectl get jobs
#---
kubectl scale sts server --replicas=0
#---
kubectl rollout restart sts/server
#---
kubectl create -f zone.yaml; kubectl get zone a -o jsonpath='[{.status}]{"\n"}'
#---
kubectl patch zone a --subresource status --type merge -p '{"status":{"phase":"Ready"}}'; kubectl get zone a -o jsonpath='{.status} {.metadata.generation}{"\n"}'
#---
kubectl wait --for=jsonpath='{.status.phase}'=Ready zone/a
#---
sed 's/size: 1/size: 2/' zone.yaml | kubectl replace -f -; kubectl get zone a -o jsonpath='{.spec} {.status} {.metadata.generation}{"\n"}'
#---
kubectl diff -f zone.yaml | grep '^[-+] '
#---
kubectl annotate zone a note=hi; kubectl get zones -o custom-columns=NAME:.metadata.name,SIZE:.spec.size
#---
kubectl get zones --field-selector metadata.name=a
#---
kubectl auth can-i list zones
#---
kubectl delete zone a --timeout=2s
#---
kubectl patch zone a --type merge -p '{"metadata":{"finalizers":null}}'; kubectl get zones
#---
kubectl create role reader --verb=get --resource=zones -o jsonpath='{.rules}{"\n"}'
#---
kubectl explain crd.spec.scope
