# The labels that a kubelet keeps true to its machine, and what happens to DaemonSets while they are wrong.
kubectl create namespace lab
kubectl apply -f - <<END
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, namespace: lab}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {kubernetes.io/arch: amd64}
      terminationGracePeriodSeconds: 1
      containers: [{name: agent, image: registry.k8s.io/pause:3.10}]
END
kubectl rollout status ds/agent -n lab --timeout=60s >/dev/null
#---
kubectl label node devops-cluster-worker kubernetes.io/arch=arm64
#---
kubectl label node devops-cluster-worker kubernetes.io/arch=arm64 --overwrite
#---
kubectl label node devops-cluster-worker2 kubernetes.io/os-
#---
sleep 16
kubectl get nodes -L kubernetes.io/os,kubernetes.io/arch,beta.kubernetes.io/os,beta.kubernetes.io/arch
#---
kubectl get ds agent -n lab
#---
kubectl get ds -n kube-system
#---
kubectl get events -n lab --field-selector involvedObject.kind=DaemonSet -o custom-columns=REASON:.reason --no-headers | sort | uniq -c
#---
kubectl label node devops-cluster-worker beta.kubernetes.io/os=plan9 --overwrite
kubectl label node devops-cluster-worker2 beta.kubernetes.io/arch-
sleep 2
kubectl get nodes -L beta.kubernetes.io/os,beta.kubernetes.io/arch
#---
kubectl label node devops-cluster-worker kubernetes.io/hostname=other --overwrite
sleep 12
kubectl get nodes -L kubernetes.io/hostname
#---
docker stop devops-cluster-worker
kubectl label node devops-cluster-worker kubernetes.io/os=windows --overwrite
sleep 12
kubectl get node devops-cluster-worker --show-labels
#---
kubectl get ds kube-proxy -n kube-system -o jsonpath='{.status.desiredNumberScheduled}{"\n"}'
#---
docker start devops-cluster-worker
sleep 15
kubectl get node devops-cluster-worker --show-labels
#---
kubectl get ds kube-proxy -n kube-system -o jsonpath='{.status.desiredNumberScheduled}{"\n"}'
