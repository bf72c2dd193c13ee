# Reading an agent from the workstation: port-forward, cp, and a Service in front of it.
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
kubectl port-forward $POD
#---
kubectl port-forward $POD http; kubectl port-forward $POD 8125; kubectl port-forward $POD 70000:9102; kubectl port-forward agent 9102
#---
curl -sS localhost:9102/metrics
#---
kubectl port-forward $POD 9102 > forward.log 2>&1 &
FORWARD=$!; sleep 2; curl -s localhost:9102/metrics
#---
curl -s -o /dev/null -w '%{http_code}\n' http://127.0.0.1:9102/healthz; curl -fsS localhost:9102/healthz
#---
kubectl port-forward $POD 9102
#---
kill $FORWARD; wait $FORWARD; echo $?; cat forward.log; curl -s localhost:9102/metrics
#---
# on any node
kubectl port-forward ds/agent 8080:metrics --address 127.0.0.1 &
sleep 2; curl -s localhost:8080/metrics; kill $!; sleep 1
#---
kubectl port-forward $POD 8081:9100 >/dev/null 2>forward.log &
sleep 2; curl -sS localhost:8081/metrics; sleep 1; tail -1 forward.log
#---
kubectl create service clusterip agent --tcp=80:9102
kubectl port-forward svc/agent 9102; kubectl port-forward svc/agent 8080:web
#---
timeout 3 kubectl port-forward svc/agent 8082:80
#---
kubectl run waiting --image=busybox:1.36 --overrides='{"spec":{"nodeSelector":{"a":"b"}}}'
kubectl port-forward waiting 8080; kubectl cp agent.yaml waiting:/tmp/
#---
kubectl cp agent.yaml; kubectl cp agent.yaml copy.yaml; kubectl cp $POD:/a $POD:/b; kubectl cp agent.yaml $POD:
#---
kubectl cp $POD:www/conf conf; find conf -type f; cat conf/agent.conf
#---
echo level=debug > conf/agent.conf; kubectl cp conf lab/$POD:/tmp; kubectl cp conf/agent.conf $POD:/www/conf/
kubectl exec $POD -- cat /tmp/conf/agent.conf /www/conf/agent.conf
#---
printf '#!/bin/sh\necho checked\n' > check.sh; chmod +x check.sh; kubectl cp check.sh $POD:/tmp/check; kubectl exec $POD -- /tmp/check
#---
kubectl cp check.sh $POD:/logs/check.sh
#---
kubectl cp check.sh ds/agent:/tmp; kubectl cp check.sh $POD:/opt/tools/check.sh
#---
kubectl cp $POD:www/metrics conf
#---
kubectl patch svc agent -p '{"spec":{"type":"NodePort","externalTrafficPolicy":"Local"}}'
kubectl patch svc agent -p '{"spec":{"type":"ClusterIP"}}'
kubectl get svc agent -o jsonpath='{.spec.type} [{.spec.externalTrafficPolicy}] [{.spec.ports[0].nodePort}]{"\n"}'
#---
kubectl patch svc agent -p '{"spec":{"internalTrafficPolicy":"local","trafficDistribution":"SameNode"}}'
#---
kubectl patch svc agent -p '{"spec":{"healthCheckNodePort":31000,"allocateLoadBalancerNodePorts":true,"loadBalancerClass":"a.io/b","loadBalancerSourceRanges":["10.0.0.0/8"]}}'
#---
kubectl patch svc agent -p '{"spec":{"sessionAffinity":"ClientIP","sessionAffinityConfig":{"clientIP":{"timeoutSeconds":100000}},"externalIPs":["127.0.0.1"]}}'
#---
kubectl patch svc agent -p '{"spec":{"clusterIP":"None"}}'
#---
kubectl patch svc agent --type=json -p '[{"op":"add","path":"/spec/ports/0/nodePort","value":30100}]'
#---
kubectl patch svc agent -p '{"spec":{"type":"LoadBalancer","externalTrafficPolicy":"Local"}}'
kubectl get svc agent -o json | jq '.spec.healthCheckNodePort >= 30000'
#---
svc() { echo "{apiVersion: v1, kind: Service, metadata: {name: other}, spec: {$1}}" | sed '1i # YAML' | kubectl create --dry-run=server -f -; }
svc 'clusterIP: None, sessionAffinity: ClientIP, externalName: a.example'
#---
svc 'type: ExternalName, externalName: a.example, clusterIP: 10.96.0.77'
#---
svc 'type: NodePort, ports: [{name: a, port: 1, nodePort: 30100}, {name: b, port: 2, nodePort: 30100}]'
#---
svc 'ports: [{port: 80}], ipFamilies: [IPv6]'; svc 'ports: [{port: 80}], ipFamilyPolicy: RequireDualStack'
#---
svc 'ports: [{port: 80}], clusterIP: 10.0.0.5'
#---
svc 'type: LoadBalancer, ports: [{port: 80}], loadBalancerSourceRanges: [10.0.0.0]'
