// Valid input of each kind, for the fuzzer to spoil.

const lines = (text: string): string[] => text.trim().split('\n');

export const KUBECTL = lines(`
get pods -A -o wide --show-labels -L app --sort-by=.metadata.name
get ds/agent -n agents -o custom-columns=NAME:.metadata.name,N:.status.numberReady --no-headers
get --raw /apis/apps/v1/namespaces/agents/daemonsets?labelSelector=app
describe nodes -l kubernetes.io/os=linux
describe ds agent -n agents
explain ds.spec.updateStrategy --recursive
label nodes --all tier=edge zone- --overwrite
annotate cm settings note=hello --dry-run=server -o yaml
taint nodes --all dedicated=gpu:NoExecute
drain devops-cluster-worker --ignore-daemonsets --grace-period=1 --timeout=5s
logs -n agents ds/agent --tail=2 --since=1m --timestamps -c agent
exec -n agents ds/agent -- cat /etc/hostname
set image -n agents ds/agent agent=busybox:1.37
set env -n agents ds/agent A=b C- --prefix=X
set resources -n agents ds/agent --limits=cpu=1,memory=64Mi
rollout undo -n agents ds/agent --to-revision=1
rollout history -n agents ds/agent --revision=1
wait -n agents --for=condition=Ready=true pods --all --timeout=2s
wait -n agents --for=jsonpath={.status.phase}=Running pods --all --timeout=2s
create deployment web --image=nginx --replicas=2 --port=80
create configmap other --from-literal=a=b --from-file=key=agent.yaml
create quota small --hard=pods=2,cpu=1
create role reader --verb=get --resource=pods/log
run once --image=busybox --restart=Never --env=A=b --labels=a=b --overrides={} -- echo hi
expose pod -n kube-system etcd-devops-cluster-control-plane --port=80 --type=NodePort
auth can-i list pods --as=system:serviceaccount:agents:default
config set-context --current --namespace=agents
apply -f agent.yaml --server-side --field-manager=me
delete -n agents ds agent --cascade=orphan --wait=false
events -n agents --for ds/agent --types=Normal
top pods -A --sort-by=cpu
api-resources --namespaced=true -o wide
`);

export const JSONPATH = lines(String.raw`
{range .items[*]}{.metadata.name}{"\t"}{.status.conditions[?(@.type=="Ready")].status}{"\n"}{end}
{.items[0:2:1].metadata.labels.kubernetes\.io/os}
{.items[-1]['metadata','kind']}{..name}{$.items[0,1].spec.*}
{.items[?(@.status.daemonEndpoints.kubeletEndpoint.Port>=1.5)].kind}
`);

export const TEMPLATES = lines(String.raw`
{{range $i, $n := .items}}{{if eq $i 0}}{{.metadata.name}}{{else if gt $i 1}}{{break}}{{else}}{{len .}}{{end}}{{end}}
{{with index .items 0 "metadata"}}{{printf "%-10s %5.2f %q %v %d" .name 1.5 "a" .labels 3 | println}}{{end -}}
{{define "a"}}{{slice .kind 1 2}}{{end}}{{template "a" .}}{{/* b */}}{{and (not true) (or nil 'c') | html}}
{{$x := "YQ=="}}{{$x = base64decode $x}}{{exists . "items"}}{{range 3}}{{.}}{{end}}
`);

export const SELECTORS = lines(`
app=agent,tier!=edge,a==b
app in (agent, web),tier notin (a),!gone,example.com/there,n>1
metadata.name=a\\,b,status.phase!=Running,spec.nodeName==x
`);

export const QUANTITIES = ['100m', '1.5Gi', '12e3', '+.5E-2', '9223372036854775807Ki', '1n'];

export const QUERIES = lines(String.raw`
sum by (daemonset) (kube_daemonset_status_number_ready{namespace=~"a.*",daemonset!="b\n"}) / 2 > bool 0
topk(2, changes(kube_daemonset_status_number_ready[5m] offset 1m)) or vector(1) unless absent(up)
kube_pod_info * on (pod) group_left (phase) kube_pod_status_phase{phase="Running"} ^ -1e3
count without (node) ({__name__!~"kube_(pod|node).+",job=""}) and ignoring (a) max_over_time(up[1h30m])
`);

export const SHELL = lines(String.raw`
for i in {1..3} a{b,c} *.yaml; do case $i in [12]|a*) echo "$i";; *) continue 2;; esac; done
f() { local x=$1; shift; return $((x % 3 ? x << 2 : ++x)); }; f 4 || echo $? "$@" >&2; declare -f f; type f
declare -A m=([a]=1); m[b]+=2; a=(x y); echo "@{!m[@]}" @{a[-1]:0:1} @{#a} @{u:-d} @{a/x/y} @{a^^} @{a%%*}; unset m[a]
while IFS=: read -r a b; do printf '%5s %03d %.2f %q\n' "$a" 1 2 "$b"; done <<< a:b | sort -k1,1nr -t: | uniq -c
[[ a =~ ^(a|b)+$ && -f agent.yaml ]] && [ 1 -lt 2 -a -n x ] && (( 1 )) ; alias l='ls -la'; l ~ 2>&1
trap 'echo bye' EXIT INT; sleep 1 & wait $!; kill -9 %1; jobs; set -eu -o pipefail; eval 'exit 3'
mkdir -p d/e; ln -s d l; cp -r d c; mv c l/; chmod u+x d; find . -name '*.y*' | xargs -n1 -I{} wc -l {}; rm -rf d
grep -n -A1 name agent.yaml | sed -E 's/(a)/\1/g;2d' | awk -F: '{ n[$1]++; print $2 }' | cut -c1-9 | tr a-z A-Z
diff -U 1 <(seq -w 1 2 9) <(date -d @0 +%F) | tee out | head -n 2 | tail -c 5; timeout 1 env A=b sh -c 'echo $A'
kubectl get cm -o json | jq -r '.items[] | {a: .data, b: [.kind[1:]]} | del(.b[0]) | .a |= keys | "\(.a)" | sub("a"; "b")'
jq -nc 'def f($a): reduce range(3) as $i ([]; . + [$i * $a]); f(2) | map(select(. > 0)) | try error(.) catch sort_by(-.)'
lab node add --count 2 --size 1x1Gi --pool p; lab node add extra --label a=b --taint c=d:NoSchedule --cpu 1; docker stop extra; docker ps -a; kind get nodes
docker exec devops-cluster-worker sh -c 'ls /var/log; crictl ps'; docker inspect -f '{{.State.Status}}' devops-cluster-worker
`).map((script) => script.replaceAll('@{', '${'));

export const YAML = [
  `%YAML 1.1
---
apiVersion: v1 # a comment
kind: ConfigMap
metadata: &m {name: 'it', labels: {a: "b\\x41\\u00e9"}}
data:
  <<: {x: !!str 1}
  ? text
  : |+2
      kept

  folded: >-
    a
    b
  again: &a one
  copy: *a
...
`,
  '{"apiVersion": "v1", "kind": "List", "items": [{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}}]}',
];

const CONTAINER = {
  name: 'agent',
  image: 'busybox:1.36',
  command: ['sleep', '99'],
  env: [{ name: 'A', valueFrom: { configMapKeyRef: { name: 'settings', key: 'a', optional: true } } }],
  ports: [{ containerPort: 80, hostPort: 80 }],
  resources: { limits: { cpu: '1' } },
  readinessProbe: { exec: { command: ['true'] }, periodSeconds: 1 },
  volumeMounts: [{ name: 'logs', mountPath: '/logs' }],
};
const TERM = { matchExpressions: [{ key: 'kubernetes.io/os', operator: 'In', values: ['linux'] }] };

const SPEC = {
  selector: { matchLabels: { app: 'agent' } },
  updateStrategy: { rollingUpdate: { maxUnavailable: '50%' } },
  template: {
    metadata: { labels: { app: 'agent' } },
    spec: {
      containers: [CONTAINER],
      tolerations: [{ key: 'a', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 1 }],
      volumes: [{ name: 'logs', hostPath: { path: '/var/log' } }],
      affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [TERM] } } },
    },
  },
};

export const DAEMON_SET = {
  apiVersion: 'apps/v1',
  kind: 'DaemonSet',
  metadata: { name: 'agent', namespace: 'agents', labels: { a: 'b' }, finalizers: ['example.com/a'] },
  spec: SPEC,
};

const DIRECTIVES = {
  '$setElementOrder/containers': [{ name: 'agent' }],
  containers: [{ name: 'agent', env: [{ name: 'NODE_NAME', $patch: 'delete' }] }],
  volumes: [{ name: 'logs', $retainKeys: ['name', 'emptyDir'], emptyDir: {} }],
};

export const PATCHES: [type: string, patch: unknown][] = [
  ['merge', { spec: SPEC }],
  ['strategic', { spec: SPEC }],
  [
    'strategic',
    { metadata: { '$deleteFromPrimitiveList/finalizers': ['a'] }, spec: { template: { spec: DIRECTIVES } } },
  ],
  [
    'json',
    [
      { op: 'test', path: '/metadata/name', value: 'agent' },
      { op: 'add', path: '/spec/template/spec/containers/-', value: { name: 'b', image: 'nginx' } },
      { op: 'copy', from: '/spec/selector/matchLabels', path: '/metadata/labels' },
      { op: 'move', from: '/metadata/labels/app', path: '/metadata/labels/a~1b' },
      { op: 'replace', path: '/spec/revisionHistoryLimit', value: 1 },
      { op: 'remove', path: '/spec/template/spec/containers/0/env/0' },
    ],
  ],
];

const CONDITIONS = [{ type: 'Ready', status: 'False', lastTransitionTime: '2026-01-01T00:00:00Z' }];
const CONTAINER_STATUS = { name: 'agent', restartCount: 1, state: { waiting: { reason: 'Odd' } }, lastState: {} };

export const STATUSES: [object: string, status: unknown][] = [
  ['node devops-cluster-worker', { conditions: CONDITIONS, allocatable: { cpu: '1' }, addresses: [{ address: 'a' }] }],
  ['ds agent', { numberReady: 1, observedGeneration: 1, conditions: CONDITIONS }],
  ['$(kubectl get pods -n agents -o name | head -1)', { phase: 'Failed', containerStatuses: [CONTAINER_STATUS] }],
];
