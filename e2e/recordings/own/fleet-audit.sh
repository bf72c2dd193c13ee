# Finding the nodes that lack an agent
kubectl create ns lab; kubectl label node devops-cluster-worker pool=a size=4; kubectl label node devops-cluster-worker2 pool=b size=16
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
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - key: size
                    operator: Lt
                    values:
                      - "8"
              - matchExpressions:
                  - key: node-role.kubernetes.io/control-plane
                    operator: Exists
      containers:
        - name: main
          image: busybox:1.36
          command:
            - sh
            - -c
            - trap exit TERM; sleep 100000 & wait
          resources:
            requests:
              cpu: 250m
              memory: 64Mi
            limits:
              cpu: 250m
              memory: 64Mi
EOF
#---
kubectl rollout status ds/agent -n lab --timeout=60s | tail -1
#---
kubectl get ds --all-namespaces -o custom-columns=NS:.metadata.namespace,NAME:.metadata.name,WANT:.status.desiredNumberScheduled,MISS:.status.numberMisscheduled,DOWN:.status.numberUnavailable
#---
kubectl get ds,sts,deploy,jobs -n lab
#---
kubectl get ds -A -o json | jq -r '.items[] | select(.status.desiredNumberScheduled < 3) | "\(.metadata.namespace)/\(.metadata.name)"'
#---
kubectl get ds -A --no-headers | awk '$3 != 3 {print $1, $2}'
#---
kubectl get nodes -o jsonpath='{range .items[*]}{.metadata.name}{"\t"}{.spec.taints}{"\n"}{end}'
#---
kubectl get nodes -o go-template='{{range .items}}{{.metadata.name}}{{range .spec.taints}} {{.key}}={{.value}}:{{.effect}}{{end}}{{"\n"}}{{end}}'
#---
kubectl get nodes -l 'size>8' -o name
#---
kubectl get nodes --selector=pool --label-columns=pool,size --sort-by=.metadata.labels.size
#---
kubectl describe nodes | grep -E '^(Name|Taints):'
#---
kubectl describe node devops-cluster-worker | sed -n '/^Non-terminated/,/^Events/p'
#---
kubectl get pods -A -o jsonpath='{range .items[?(@.metadata.ownerReferences[0].kind=="DaemonSet")]}{.metadata.ownerReferences[0].name}{"\n"}{end}' | sort | uniq -c
#---
kubectl get pods -n kube-system -l k8s-app=kube-proxy -o jsonpath='{.items[0].spec.tolerations}{"\n"}'
#---
kubectl get ds kube-proxy -n kube-system -o jsonpath='{.spec.template.spec.priorityClassName} {.spec.updateStrategy}{"\n"}'
#---
kubectl get pods -n lab -o custom-columns=QOS:.status.qosClass,PRIORITY:.spec.priority,OWNER:.metadata.ownerReferences[0].blockOwnerDeletion
#---
kubectl rollout status ds -n kube-system
#---
kubectl rollout restart ds/promtail -n loki; kubectl rollout status ds/promtail -n loki --timeout=60s | tail -1
#---
kubectl rollout history ds/promtail -n loki --revision=2
#---
kubectl taint nodes --all node-role.kubernetes.io/control-plane-
#---
sleep 3; kubectl get ds -n lab
#---
kubectl taint node devops-cluster-control-plane node-role.kubernetes.io/control-plane=:NoSchedule; kubectl label ds agent -n lab look=again; sleep 2; kubectl get ds agent -n lab -o jsonpath='{.status}{"\n"}'
#---
kubectl describe ds agent -n lab | grep -i -E 'misscheduled|desired|status'
#---
kubectl label node devops-cluster-worker size=8 --overwrite; sleep 4; kubectl get pods -n lab -o wide
#---
kubectl rollout restart ds/agent -n lab; kubectl rollout status ds/agent -n lab --timeout=60s | tail -1; sleep 3; kubectl get pods -n lab -L pod-template-generation
#---
kubectl drain devops-cluster-worker2 --ignore-daemonsets --pod-selector='!k8s-app,!app'
#---
kubectl get node devops-cluster-worker2 -o yaml | sed -n '/^spec/,/^status/p' | grep -v timeAdded
#---
kubectl explain ds.spec.template.spec.nodeSelector; kubectl explain ds.spec.updateStrategy.rollingUpdate.maxSurge | head -8
#---
kubectl get ds agent -n lab -o jsonpath='{.metadata.annotations.deprecated\.daemonset\.template\.generation}{"\n"}'
#---
kubectl get events -n lab --field-selector involvedObject.kind=DaemonSet -o custom-columns=REASON:.reason --no-headers | sort | uniq -c
#---
kubectl auth can-i create daemonsets -n lab; kubectl get ns lab -o jsonpath='{.status.phase}{"\n"}'
#---
kubectl delete ds -n lab -l look=again; kubectl delete ds,cm -n lab nope
#---
kubectl get sa default -n lab -o yaml
