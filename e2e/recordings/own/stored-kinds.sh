# Kinds that an agent's manifest brings along: a CRD and its objects, a StatefulSet, a CronJob and webhook configurations.
cat > crd.yaml <<'EOF'
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pools.net.example.com
spec:
  group: net.example.com
  scope: Namespaced
  names: {kind: Pool, plural: pools, shortNames: [pl], categories: [net]}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    additionalPrinterColumns:
    - {name: Cidr, type: string, jsonPath: .spec.cidr}
    - {name: Block Size, type: integer, jsonPath: .spec.blockSize}
    - {name: Zones, type: string, jsonPath: .spec.zones, priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [cidr]
            properties:
              cidr: {type: string}
              blockSize: {type: integer, default: 26}
              mode: {type: string, enum: [Always, Never]}
              zones: {type: array, items: {type: string}}
          status: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: networkpolicies.net.example.com
spec:
  group: net.example.com
  scope: Cluster
  names: {kind: NetworkPolicy, plural: networkpolicies}
  versions:
  - name: v1alpha1
    served: true
    storage: false
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
EOF
cat > pool.yaml <<'EOF'
apiVersion: net.example.com/v1
kind: Pool
metadata:
  name: blue
  labels: {team: net}
spec:
  cidr: 10.1.0.0/16
  zones: [a, b]
EOF
kubectl apply -f pool.yaml
#---
(cat crd.yaml; echo ---; cat pool.yaml) | kubectl apply -f -
#---
kubectl wait --for condition=established crd/pools.net.example.com crd/networkpolicies.net.example.com
#---
kubectl get crd
#---
kubectl apply -f crd.yaml
#---
kubectl get crd networkpolicies.net.example.com -o yaml
#---
kubectl describe crd networkpolicies.net.example.com
#---
kubectl api-resources --api-group net.example.com -o wide
#---
kubectl api-versions | grep example
#---
kubectl get pools
#---
kubectl apply -f pool.yaml
#---
kubectl apply -f pool.yaml
#---
kubectl get pl
#---
kubectl get net -A -o wide --show-labels
#---
kubectl get pool blue -o yaml
#---
kubectl describe pool blue
#---
kubectl patch pool blue -p '{"spec":{"mode":"Never"}}'
#---
kubectl patch pool blue --type merge -p '{"spec":{"mode":"Never"}}'
#---
kubectl patch pool blue --type json -p '[{"op":"add","path":"/spec/zones/-","value":"c"}]'
#---
kubectl label pool blue tier=1; kubectl get pool blue -o jsonpath='{.metadata.generation} {.spec}{"\n"}'
#---
sed 's/\[a, b\]/[d]/' pool.yaml | kubectl apply -f -; kubectl get pool blue -o jsonpath='{.spec}{"\n"}'
#---
sed 's/blue/red/; s/cidr:/cird:/' pool.yaml | kubectl apply -f -
#---
sed 's/blue/red/; s/cidr: .*/mode: Often/; s/\[a, b\]/7/' pool.yaml | kubectl apply -f -
#---
sed 's/blue/red/' pool.yaml | kubectl apply -n nowhere -f -
#---
sed 's/blue/red/' pool.yaml | kubectl apply --server-side -f -
#---
sed 's/blue/red/' pool.yaml | kubectl create -f -
#---
kubectl get pool green
#---
kubectl get pools -l tier=1 -o name
#---
kubectl apply -f - <<'EOF'
apiVersion: net.example.com/v1alpha1
kind: NetworkPolicy
metadata: {name: deny}
spec: {order: 10}
EOF
#---
kubectl get networkpolicies
#---
kubectl get networkpolicies.net.example.com
#---
kubectl get networkpolicies.net.example.com deny -o jsonpath='{.apiVersion} {.spec}{"\n"}'
#---
kubectl delete networkpolicies.net.example.com deny
#---
kubectl delete pool red
#---
kubectl create ns other; kubectl apply -n other -f pool.yaml; kubectl delete ns other; kubectl get pools -A -o name
#---
sed 's/name: pools.net/name: pool.net/' crd.yaml | kubectl apply -f -
#---
sed 's/storage: false/storage: true/; s/example.com/example.org/; s/scope: Namespaced/scope: Global/' crd.yaml | kubectl create -f - 2>&1 | cut -c1-130
#---
kubectl delete -f crd.yaml
#---
kubectl apply -f crd.yaml; sleep 2; kubectl get pools
#---
cat > rest.yaml <<'EOF'
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: server}
spec:
  replicas: 0
  serviceName: server
  selector: {matchLabels: {app: server}}
  template:
    metadata: {labels: {app: server}}
    spec:
      containers: [{name: server, image: "busybox:1.36"}]
  volumeClaimTemplates:
  - metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: certs}
spec:
  schedule: "0 0 1 */4 *"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: OnFailure
          containers: [{name: certs, image: "busybox:1.36"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: pools}
webhooks:
- name: pools.net.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {service: {name: hook, namespace: default, path: /validate}}
  rules: [{apiGroups: [net.example.com], apiVersions: [v1], operations: [CREATE], resources: [ranges]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: pools}
webhooks:
- name: pools.net.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {service: {name: hook, namespace: default, path: /mutate}}
  rules: [{apiGroups: [net.example.com], apiVersions: [v1], operations: [CREATE], resources: [ranges]}]
EOF
kubectl apply -f rest.yaml
#---
kubectl apply -f rest.yaml
#---
kubectl get -f rest.yaml
#---
kubectl get sts,cj -o wide
#---
kubectl get sts server -o jsonpath='{.spec}{"\n"}'
#---
kubectl get cj certs -o yaml
#---
kubectl get mutatingwebhookconfigurations pools -o yaml
#---
kubectl describe sts server
#---
kubectl describe cj certs
#---
kubectl describe validatingwebhookconfigurations pools
#---
kubectl set image cj/certs certs=busybox:1.37; kubectl set image sts/server server=busybox:1.37
#---
sed 's/schedule: .*/schedule: ""/; s/OnFailure/Always/; s/matchLabels: {app: server}/matchLabels: {app: x}/; s/{name: server}/{name: two}/; s/{name: certs}/{name: two}/' rest.yaml | kubectl create -f -
#---
kubectl delete -f rest.yaml
