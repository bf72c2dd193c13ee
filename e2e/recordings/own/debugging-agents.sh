# Looking into an agent and its node with kubectl debug.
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
kubectl debug ds/agent --image=busybox:1.36 --profile=general
#---
kubectl debug $POD
#---
kubectl debug $POD -t --image=busybox:1.36
#---
kubectl debug $POD --image=busybox:1.36 --profile=root
#---
kubectl debug $POD --set-image=main=busybox:1.37
#---
kubectl debug node/devops-cluster-worker3 --image=busybox:1.36 --profile=general
#---
kubectl debug $POD --image=busybox:1.36 --target=main -c look --profile=general -- sh -c 'cat /proc/1/root/www/conf/agent.conf; pidof httpd; wget -qO- localhost:9102/metrics'
sleep 4; kubectl logs $POD -c look
#---
kubectl get pod $POD -o jsonpath='{.spec.ephemeralContainers}{"\n"}{.status.ephemeralContainerStatuses[0].state.terminated.reason}{"\n"}'
kubectl get pod $POD
#---
kubectl debug $POD --image=busybox:1.36 -c stay --env=MODE=debug --profile=netadmin -q -- sleep 600
sleep 3; kubectl exec $POD -c stay -- sh -c 'echo $MODE; ls /www'
#---
kubectl exec $POD -c look -- true
#---
kubectl logs $POD
#---
kubectl describe pod $POD | sed -n '/^Ephemeral/,/^Conditions/p' | grep -v ' ID:'
#---
kubectl patch pod $POD --type=json -p '[{"op":"remove","path":"/spec/ephemeralContainers"}]' 2>&1 | head -1
#---
kubectl debug $POD --image=busybox:1.36 -c safe --profile=restricted -- id
sleep 3; kubectl get pod $POD -o jsonpath='{.status.ephemeralContainerStatuses[?(@.name=="safe")].state.waiting.reason}{"\n"}'
#---
echo '{"securityContext":{"runAsUser":1000},"volumeMounts":[{"name":"logs","mountPath":"/l"}]}' > custom.json
kubectl debug $POD --image=busybox:1.36 -c own --profile=restricted --custom=custom.json -- sh -c 'id -u; ls -d /l/pods'
sleep 3; kubectl logs $POD -c own
#---
kubectl debug $POD --copy-to=copy --container=main --profile=general -- sleep 600
kubectl wait --for=condition=Ready pod/copy --timeout=60s
kubectl get pod copy -o json | jq -c '[.metadata.labels, .metadata.ownerReferences, .spec.shareProcessNamespace, .spec.nodeName, (.spec.containers[] | .command, .readinessProbe, .securityContext)]'
#---
kubectl debug $POD --copy-to=beside --image=busybox:1.36 --share-processes -- sleep 600
kubectl wait --for=condition=Ready pod/beside --timeout=60s
kubectl get pod beside --show-labels
#---
kubectl exec beside -c main -- sh -c 'cat /www/metrics; pidof pause'
#---
kubectl debug $POD --copy-to=copy --set-image='*=busybox:1.37' --profile=general
#---
kubectl debug $POD --copy-to=newer --set-image='*=busybox:1.37' --profile=general
sleep 4; kubectl get pods -l app=agent -o custom-columns=NAME:.metadata.name,IMAGE:.spec.containers[0].image
#---
kubectl debug node/devops-cluster-worker -n default --image=busybox:1.36 --profile=sysadmin -- true
#---
kubectl debug node/devops-cluster-control-plane --image=busybox:1.36 -- ls /host/etc/kubernetes/manifests
sleep 4; DEBUGGER=$(kubectl get pods -o name | grep node-debugger); kubectl logs $DEBUGGER
#---
kubectl get $DEBUGGER -o json | jq -c '.metadata.labels, (.spec | [.hostPID, .hostNetwork, .hostIPC, .restartPolicy, .tolerations, .volumes[0]]), .status.phase'
kubectl delete $DEBUGGER
#---
kubectl debug node/devops-cluster-worker2 --image=busybox:1.36 --profile=sysadmin --attach -- sh -c 'sleep 3; hostname; chroot /host ls -d /var/log/pods; exit 3'
#---
kubectl debug node/devops-cluster-worker --image=busybox:1.36 --profile=baseline --attach -q -- sh -c 'sleep 3; ls /host'
#---
sleep 2; kubectl get pods | grep node-debugger
#---
kubectl delete pod $POD
kubectl rollout status ds/agent --timeout=60s | tail -1
kubectl get pods -l app=agent -o jsonpath='{.items[*].spec.ephemeralContainers}' | wc -c
