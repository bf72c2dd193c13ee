# Labels, taints and cordons, with the usual slips
kubectl label node devops-cluster-worker disk=ssd
#---
kubectl label node devops-cluster-worker disk=hdd
#---
kubectl label node devops-cluster-worker disk=ssd
#---
kubectl label node devops-cluster-worker nope-
#---
kubectl label node devops-cluster-worker 'bad key=x'
#---
kubectl label node devops-cluster-worker disk='a b' --overwrite
#---
kubectl label node devops-cluster-worker
#---
kubectl label nodes --all zone=a --dry-run=client
#---
kubectl label node nope a=b
#---
kubectl label node devops-cluster-worker --list
#---
kubectl label node devops-cluster-worker2 node-role.kubernetes.io/worker=; kubectl get nodes
#---
kubectl annotate node devops-cluster-worker owner=ops; kubectl annotate node devops-cluster-worker owner=dev; kubectl annotate node devops-cluster-worker owner-
#---
kubectl taint node devops-cluster-worker gpu=true
#---
kubectl taint node devops-cluster-worker gpu=true:Never
#---
kubectl taint node devops-cluster-worker gpu=true:NoSchedule
#---
kubectl taint node devops-cluster-worker gpu=false:NoSchedule
#---
kubectl taint node devops-cluster-worker gpu=false:NoSchedule --overwrite
#---
kubectl taint node devops-cluster-worker gpu:NoExecute-
#---
kubectl taint nodes -l disk=ssd slow:PreferNoSchedule
#---
kubectl describe node devops-cluster-worker | grep -A2 Taints
#---
kubectl taint node devops-cluster-worker gpu- slow-
#---
kubectl taint pod x a=b:NoSchedule
#---
kubectl taint node
#---
kubectl cordon devops-cluster-worker; kubectl cordon devops-cluster-worker
#---
kubectl get nodes --field-selector spec.unschedulable=true
#---
kubectl get node devops-cluster-worker -o jsonpath='{.spec.taints[*].key}{"\n"}'
#---
kubectl uncordon -l disk=ssd; kubectl uncordon devops-cluster-worker
#---
kubectl cordon
#---
kubectl cordon nope
#---
kubectl drain devops-cluster-worker2 --dry-run=client
#---
kubectl drain devops-cluster-worker2 --ignore-daemonsets --dry-run=server
#---
kubectl drain devops-cluster-control-plane --ignore-daemonsets --pod-selector=tier=control-plane
#---
kubectl get nodes -o custom-columns='NAME:.metadata.name,TAINTS:.spec.taints[*].key,READY:.status.conditions[?(@.type=="Ready")].status'
#---
kubectl get nodes -l 'disk notin (ssd)' -L disk --no-headers
#---
kubectl patch node devops-cluster-worker -p '{"spec":{"taints":[{"key":"a","effect":"Bad"}]}}'
#---
kubectl top nodes
#---
kubectl get events --field-selector involvedObject.kind=Node,reason=NodeNotSchedulable -A -o custom-columns=M:.message
