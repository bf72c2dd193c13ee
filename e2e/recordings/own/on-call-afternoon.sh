# An agent that was installed with kustomize, looked into with the tools of a day on call.
kubectl create namespace watch
mkdir -p /tmp/oncall/base /tmp/oncall/prod && cd /tmp/oncall
cat > base/agent.yaml <<'END'
apiVersion: v1
kind: ServiceAccount
metadata: {name: agent}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector:
    matchLabels: {app: agent}
  template:
    metadata:
      labels: {app: agent}
    spec:
      serviceAccountName: agent
      terminationGracePeriodSeconds: 1
      containers:
        - name: agent
          image: busybox:1.36
          command: [sh, -c, 'mkdir /www; echo "agent_level{level=\"$LEVEL\"} 1" > /www/metrics; exec httpd -f -p 8080 -h /www']
          envFrom: [{configMapRef: {name: settings}}]
          ports: [{name: metrics, containerPort: 8080}]
END
printf 'resources: [agent.yaml]\nconfigMapGenerator:\n- name: settings\n  literals: [LEVEL=info]\n' > base/kustomization.yaml
printf 'namespace: watch\nnameSuffix: -prod\nresources: [../base]\nconfigMapGenerator:\n- name: settings\n  behavior: merge\n  literals: [LEVEL=warn]\n' > prod/kustomization.yaml
kubectl apply -k prod
#---
kubectl rollout status ds/agent-prod -n watch --timeout=60s | tail -1
POD=$(kubectl get pods -n watch --field-selector spec.nodeName=devops-cluster-worker -o jsonpath='{.items[0].metadata.name}')
#---
kubectl diff -k prod; echo "exit $?"
#---
kubectl get -k prod -o name
#---
kubectl port-forward -n watch ds/agent-prod 18080:metrics >/tmp/oncall/forward.log 2>&1 &
sleep 2; curl -s localhost:18080/metrics; curl -s -o /dev/null -w '%{http_code}\n' localhost:18080/nothing; kill %1; cat /tmp/oncall/forward.log
#---
kubectl port-forward -n watch pod/$POD 18081:admin
#---
kubectl cp -n watch $POD:www/metrics got.txt && cat got.txt
#---
kubectl cp -n watch $POD:/www copy; ls copy
#---
echo hello > note.txt; kubectl cp note.txt watch/$POD:/tmp/; kubectl exec -n watch $POD -- cat /tmp/note.txt
#---
kubectl cp missing.txt watch/$POD:/tmp/
#---
kubectl exec -n watch $POD -- tar cf - -C /www metrics | tar xf - -C /tmp/oncall; cat metrics
#---
SA=system:serviceaccount:watch:agent-prod
kubectl get nodes --as=$SA
#---
kubectl create clusterrole node-reader --verb=get,list --resource=nodes
kubectl create clusterrolebinding node-reader --clusterrole=node-reader --serviceaccount=watch:agent-prod
sleep 1; kubectl get nodes --as=$SA -o name
#---
kubectl cordon devops-cluster-worker --as=$SA
#---
kubectl auth can-i watch nodes --as=$SA
#---
kubectl auth can-i --list -n watch --as=$SA | grep -E '^(Resources|nodes)'
#---
kubectl logs -n watch $POD --as=$SA
#---
kubectl auth whoami --as=$SA
#---
kubectl create token agent-prod -n watch | awk -F. '{print NF}'
#---
kubectl rollout restart ds/agent-prod -n watch --as=jane --as-group=dev
#---
kubectl debug -n watch $POD --image=busybox:1.36 --target=agent -c look --profile=general -- sh -c 'cat /proc/1/root/www/metrics'
sleep 4; kubectl logs -n watch $POD -c look
#---
kubectl get pod -n watch $POD -o jsonpath='{.status.ephemeralContainerStatuses[0].state.terminated.reason}{"\n"}'
#---
kubectl debug -n watch $POD --copy-to=spare --container=agent --profile=general -- sleep 60
sleep 3; kubectl get pod spare -n watch --show-labels
#---
kubectl debug node/devops-cluster-worker --image=busybox:1.36 --profile=sysadmin -- true
#---
kubectl debug node/devops-cluster-worker -n watch --image=busybox:1.36 --profile=sysadmin -- nsenter -t 1 -m -u -- hostname >/dev/null
sleep 4; kubectl logs -n watch $(kubectl get pods -n watch -o name | grep node-debugger)
#---
kubectl debug ds/agent-prod -n watch --image=busybox:1.36 --profile=general
#---
kubectl delete -k prod
