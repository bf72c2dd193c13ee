# More of what people try with an agent: its permissions, its files and its node.
kubectl create namespace lab
kubectl config set-context --current --namespace=lab
cat > agent.yaml <<'END'
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
spec:
  selector:
    matchLabels: {app: agent}
  template:
    metadata:
      labels: {app: agent}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: main
          image: busybox:1.36
          command: [sh, -c, 'mkdir -p /www/conf; echo "agent_up{node=\"$NODE\"} 1" > /www/metrics; echo level=info > /www/conf/agent.conf; echo started; exec httpd -f -p 9102 -h /www']
          env:
            - name: NODE
              valueFrom: {fieldRef: {fieldPath: spec.nodeName}}
          ports:
            - {name: metrics, containerPort: 9102}
            - {name: statsd, containerPort: 8125, protocol: UDP}
          readinessProbe: {tcpSocket: {port: 9102}, periodSeconds: 1}
          volumeMounts:
            - {name: logs, mountPath: /logs, readOnly: true}
      volumes:
        - name: logs
          hostPath: {path: /var/log}
END
kubectl apply -f agent.yaml
kubectl rollout status ds/agent --timeout=90s >/dev/null
POD=$(kubectl get pods -l app=agent --field-selector spec.nodeName=devops-cluster-worker -o jsonpath='{.items[0].metadata.name}')
#---
SA=system:serviceaccount:lab:default
kubectl get pods -o yaml --as=$SA
#---
kubectl get pods,ds -o name --as=$SA; kubectl get -f agent.yaml --as=$SA
#---
kubectl get --raw /api/v1/nodes/devops-cluster-worker/proxy/metrics --as=$SA
#---
kubectl get --raw /api/v1/nodes --as=$SA; kubectl get --raw /apis/apps/v1/namespaces/lab/daemonsets/agent/status --as=$SA
#---
kubectl get --raw /api/v1/namespaces/lab/pods/$POD:9102/proxy/metrics --as=$SA
#---
kubectl create namespace other --as=$SA; kubectl create secret generic s --as=$SA; kubectl delete pods --all --as=$SA
#---
kubectl logs ds/agent --as=$SA; kubectl logs -l app=agent --as=$SA; kubectl replace -f agent.yaml --as=$SA
#---
kubectl create role ds --verb=get,patch --resource=daemonsets
kubectl create rolebinding ds --role=ds --serviceaccount=lab:default; sleep 1
kubectl describe ds agent --as=$SA
#---
kubectl rollout undo ds/agent --as=$SA
#---
kubectl rollout history ds/agent --as=$SA
#---
kubectl exec ds/agent --as=$SA -- true; kubectl logs ds/agent --as=$SA
#---
kubectl auth can-i get ds/agent --as=$SA; kubectl auth can-i get pods/log --as=$SA; kubectl auth can-i patch daemonsets.extensions --as=$SA; kubectl auth can-i use podsecuritypolicies/privileged --as=$SA
#---
kubectl create clusterrole drainer --verb=get,list,patch --resource=nodes,pods,daemonsets
kubectl create clusterrolebinding drainer --clusterrole=drainer --user=dee; kubectl run lone --image=busybox:1.36 --overrides='{"spec":{"nodeName":"devops-cluster-worker"}}' -- sleep 600; sleep 2
kubectl drain devops-cluster-worker --ignore-daemonsets --force --pod-selector=run=lone --as=dee; kubectl uncordon devops-cluster-worker
#---
kubectl get clusterrole system:node-proxier -o jsonpath='{.rules[0]}{"\n"}'; kubectl get clusterrolebinding cluster-admin -o wide
#---
kubectl debug node/devops-cluster-worker -it --image=busybox:1.36 --profile=general -- ls -d /host/var/log/pods
#---
kubectl debug node/devops-cluster-worker --image=busybox:1.36 --profile=general -- sleep 600; sleep 3
D=$(kubectl get pods --field-selector status.phase=Running -o name | grep node-debugger | cut -d/ -f2)
kubectl exec $D -- sh -c 'echo evidence > /host/var/log/note; hostname; wget -qO- localhost:1 || true; chroot /host /bin/sh -c "ls /var/log/note"; chroot /nowhere'
#---
kubectl cp $D:host/var/log/note note; cat note; kubectl exec $POD -- cat /logs/note
#---
kubectl describe pod $D | grep -E '^(Tolerations|Node:|Labels|QoS)|/host|Path'
#---
kubectl debug node/devops-cluster-worker --image=busybox:1.36 --profile=netadmin -- nosuch; sleep 4; kubectl get pods | grep node-debugger
#---
kubectl run crashing --image=busybox:1.36 -- sh -c 'exit 1'; sleep 4
kubectl debug crashing -c d --image=busybox:1.36 --profile=general -- echo alive; sleep 3; kubectl logs crashing -c d
#---
kubectl debug crashing -c t --target=crashing --image=busybox:1.36 --profile=general -- echo alive; sleep 3; kubectl get pod crashing -o jsonpath='{.status.ephemeralContainerStatuses[1].state.waiting.reason}{"\n"}'
#---
kubectl debug $POD -c bad --image=busybox:9.9 --profile=general; sleep 3; kubectl get pod $POD; kubectl logs $POD -c bad
#---
kubectl debug $POD -c bad --image=busybox:1.36 --profile=general
#---
kubectl debug $POD -c late -it --image=busybox:1.36 --profile=general -- sh -c 'sleep 3; echo late'
#---
kubectl debug -n kube-system etcd-devops-cluster-control-plane --image=busybox:1.36 --profile=general -c d -- true
#---
kubectl label ns lab pod-security.kubernetes.io/enforce=baseline >/dev/null 2>&1; kubectl debug lone -c d --image=busybox:1.36 --profile=sysadmin -- true
#---
kubectl attach $POD -c nope; kubectl attach $POD -c late -q
