# What an agent, a viewer and a namespace admin may do.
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
SA=system:serviceaccount:lab:agent
kubectl create serviceaccount agent
kubectl get nodes --as=$SA; kubectl get ds --as=$SA
#---
kubectl auth whoami --as=$SA
#---
kubectl auth can-i --list --as=$SA
#---
kubectl create role reader --verb=get,list,watch --resource=pods,nodes
kubectl create rolebinding reader --role=reader --serviceaccount=lab:agent
sleep 1; kubectl get pods --as=$SA; kubectl get nodes --as=$SA; kubectl get pods -A --as=$SA
#---
kubectl logs $POD --as=$SA; kubectl exec $POD --as=$SA -- true
#---
kubectl get pod missing --as=$SA; kubectl get pod missing -n nowhere --as=$SA
#---
kubectl create clusterrolebinding typo --clusterrole=node-raeder --serviceaccount=lab:agent
sleep 1; kubectl get nodes --as=$SA; kubectl auth can-i list nodes --as=$SA
#---
kubectl patch clusterrolebinding typo -p '{"roleRef":{"name":"node-reader"}}'; kubectl delete clusterrolebinding typo
#---
kubectl create clusterrole node-reader --verb=get --resource=nodes,nodes/metrics
kubectl create clusterrole scraper --verb=get --non-resource-url=/metrics
for r in node-reader scraper; do kubectl create clusterrolebinding $r --clusterrole=$r --group=system:serviceaccounts:lab; done
sleep 1; kubectl get node devops-cluster-worker -o name --as=$SA
#---
kubectl auth can-i get nodes --subresource=metrics -A --as=$SA; kubectl auth can-i get nodes --subresource=proxy -A --as=$SA; kubectl auth can-i get /metrics --as=$SA
#---
kubectl describe node devops-cluster-worker --as=$SA | grep -E '^(Lease|Pods|Events|Non-term)'
#---
kubectl cordon devops-cluster-worker --as=$SA
#---
kubectl get clusterrole view edit admin -o name
#---
kubectl describe clusterrole view | grep -E 'daemonsets|secrets|pods|Labels'
#---
kubectl create rolebinding viewers --clusterrole=view --group=viewers
sleep 1; V='--as=vera --as-group=viewers'
kubectl get ds $V; kubectl get secrets $V; kubectl logs $POD $V
#---
kubectl rollout history ds/agent $V; kubectl rollout status ds/agent $V
#---
kubectl rollout restart ds/agent $V; kubectl delete ds agent $V; kubectl annotate ds agent a=b $V
#---
sed 's/1.36/1.37/' agent.yaml | kubectl apply $V -f - 2>&1 | tail -1
#---
kubectl describe ds agent $V | grep -E 'Pods Status|SuccessfulCreate'
#---
kubectl create rolebinding editors --clusterrole=edit --user=eddie
sleep 1; kubectl set env ds/agent A=b --as=eddie; kubectl exec ds/agent --as=eddie -- echo in; kubectl get roles --as=eddie
#---
kubectl auth can-i --list --as=eddie | grep -E '^(daemonsets|pods|secrets)'
#---
kubectl label namespace lab pod-security.kubernetes.io/enforce=privileged --as=eddie; kubectl get namespace lab -o name --as=eddie
#---
kubectl create rolebinding admins --clusterrole=admin --user=ada
sleep 1; kubectl create rolebinding more --clusterrole=view --user=bo --as=ada; kubectl create rolebinding nodes --clusterrole=node-reader --user=bo --as=ada
#---
kubectl create quota q --hard=pods=1 --as=ada; kubectl drain devops-cluster-worker --as=ada
#---
kubectl create clusterrole nodes-for-viewers --verb=list --resource=nodes
kubectl label clusterrole nodes-for-viewers rbac.authorization.k8s.io/aggregate-to-view=true
kubectl create clusterrolebinding everywhere --clusterrole=view --user=otto
sleep 2; kubectl get nodes -o name --as=otto
#---
kubectl create role one --verb=get --resource=configmaps --resource-name=settings
kubectl create rolebinding one --role=one --user=nina; kubectl create configmap settings
sleep 1; kubectl get cm settings --as=nina; kubectl get cm --as=nina; kubectl auth can-i --list --as=nina --no-headers | grep configmaps
#---
kubectl auth can-i create pods -n kube-system --as=system:serviceaccount:kube-system:daemon-set-controller; kubectl auth can-i '*' '*' --as=x --as-group=system:masters
#---
kubectl get pods --as=system:anonymous; kubectl version --as=nobody | wc -l
