# Help, discovery and other ways to ask
kubectl explain daemonset
#---
kubectl explain ds.spec
#---
kubectl explain ds.spec.updateStrategy --recursive
#---
kubectl explain ds.status.numberMisscheduled
#---
kubectl explain nope
#---
kubectl api-resources --namespaced=false -o name | head -12
#---
kubectl api-resources | grep -i daemon
#---
kubectl api-resources --api-group=apps -o wide
#---
kubectl api-versions | head -5
#---
kubectl rollout --help
#---
kubectl rollout restart -h | head -20
#---
kubectl set
#---
kubectl rollout nope
#---
kubectl config get-contexts
#---
kubectl config use-context nope
#---
kubectl config view --minify -o jsonpath='{.contexts[0].name}{"\n"}'
#---
kubectl get ds --context nope
#---
kubectl version --client
#---
kubectl get ds -A --sort-by=.metadata.name --show-kind
#---
kubectl get ds,deploy -n kube-system --show-labels
#---
kubectl get ds kindnet nope kube-proxy -n kube-system
#---
kubectl get ds/kindnet pods -n kube-system
#---
kubectl get ds -A -o jsonpath='{range .items[*]}{.metadata.namespace}/{.metadata.name}{"\t"}{.spec.updateStrategy}{"\n"}{end}'
#---
kubectl get ds -A -o json | jq -c '.items[] | {name: .metadata.name, ready: .status.numberReady}'
#---
kubectl get pods -A -o json | jq -r '.items[] | select(.metadata.ownerReferences[0].kind=="DaemonSet") | .spec.nodeName' | sort | uniq -c
#---
kubectl get ds -n kube-system kindnet -o jsonpath-as-json='{.status.numberReady}'
#---
kubectl get ds -n kube-system -o go-template='{{range .items}}{{printf "%-12s %v\n" .metadata.name .status.numberReady}}{{end}}'
#---
kubectl get ds -n loki -o custom-columns=NAME
#---
kubectl get ds -n default -o yaml
#---
timeout 2 kubectl get ds -n loki -w
#---
kubectl get ds -n loki --watch --output-watch-events --request-timeout=2s
#---
kubectl describe ds promtail -n loki
#---
kubectl describe ds kube -n kube-system | grep ^Name:
#---
kubectl wait --for=delete ds/nope --timeout=1s
#---
kubectl wait --for=create ds/nope --timeout=1s
#---
kubectl wait ds/promtail -n loki
#---
kubectl get --raw /apis/apps/v1/namespaces/loki/daemonsets/promtail | jq .status.desiredNumberScheduled
#---
kubectl events -n default --types=Warning --for ds/nope
#---
kubectl get cs 2>&1 | head -2
#---
kubectl get crd
#---
kubectl logs -n loki -l app=nope
