// What to do in place of a part of kubectl that the lab lacks. Reach it through `noteAlternative`.

import type { Alternative } from '../sh/instead';

const command = (paths: string): RegExp => new RegExp(`^"kubectl (${paths})" is not`);
const flag = (names: string, paths = '.*'): RegExp => new RegExp(`^the flag --(${names}) of "kubectl (${paths})"`);
const field = (names: string): RegExp => new RegExp(`^the kustomization field "(${names})"`);

export const ALTERNATIVES: Alternative[] = [
  [
    /^reading a manifest from a URL/,
    'The lab has no network. Open the address in another tab, paste its YAML into a file in the editor, and press Apply.',
  ],
  [
    /^reading a kustomization's resources/,
    'The lab has no network. Run `kubectl kustomize` on your own computer, and paste what it prints into a file in the editor.',
  ],
  [
    new RegExp(`${field('helm.*').source}|${flag('enable-helm|helm-.*').source}`),
    'Run `helm template NAME CHART` on your own computer, paste what it prints into a file, and list that under resources.',
  ],
  [field('images.tagSuffix'), 'Give the whole tag as newTag.'],
  [field('generators'), 'configMapGenerator and secretGenerator work.'],
  [field('sortOptions|buildMetadata|validators|crds|openapi'), 'Most kustomizations build without it.'],
  [field('.*'), 'An entry under patches can set any field.'],

  [command('autoscale'), 'Set the number of Pods with `kubectl scale`.'],
  [command('auth reconcile'), '`kubectl apply -f FILE` creates and updates the same objects.'],
  [command('proxy'), '`kubectl get --raw /api/v1/nodes` reads a path of the API.'],
  [command('completion'), 'Completion is on already: press Tab.'],
  [command('cluster-info dump'), '`kubectl get nodes,daemonsets,pods -A -o yaml` prints the objects.'],
  [command('set subject'), 'Change the subjects with `kubectl edit rolebinding NAME`.'],
  [
    command('apply (edit|set)-last-applied'),
    '`kubectl apply view-last-applied` shows it, and `kubectl apply` sets it.',
  ],
  [
    command('create secret .*'),
    '`kubectl create secret generic NAME --type TYPE --from-file KEY=FILE` makes any Secret.',
  ],
  [command('create .*'), 'Write its manifest in the editor, and press Apply. `kubectl explain` lists the fields.'],
  [
    command('config .*'),
    'The lab has one cluster and one user. `kubectl config set-context` adds or changes a context.',
  ],
  [
    /^(a server at|a context without a user)/,
    '`kubectl config get-contexts` lists the contexts, and `use-context` picks one.',
  ],

  [flag('prune|prune-allowlist'), 'Apply without it, and then remove what is left over with `kubectl delete`.'],
  [
    flag('append-hash'),
    'A configMapGenerator or secretGenerator in a kustomization.yaml adds a hash. Use `kubectl apply -k`.',
  ],
  [
    flag('v|vmodule'),
    'The Timeline pane shows what each command led to, and `kubectl get --raw PATH` what the API answers.',
  ],
  [flag('edit', 'create'), 'Change the file in the editor, and then create it.'],
  [flag('expose', 'run'), 'Run the Pod, and then use `kubectl expose pod NAME --port PORT`.'],
  [flag('raw'), 'Name the object by its kind and name, or by `-f FILE`.'],
  [flag('overwrite', 'apply'), '`kubectl diff` shows what Apply would overwrite, and `--server-side` refuses to.'],
  [flag('subresource', 'apply'), '`kubectl patch --subresource status` writes a status.'],
  [flag('resolve', 'set env'), '`kubectl exec POD -- env` shows the values.'],
  [flag('aggregation-rule|load-balancer-ip'), 'Set that field in a manifest, and apply it.'],
  [flag('token|username|password|client-.*'), 'To act as another user, add `--as NAME`.'],

  [
    /^(editing the scale subresource|the subresource)/,
    '`kubectl scale` sets replicas, and `--subresource status` works.',
  ],
  [/^--subresource=/, 'Use `kubectl logs` or `kubectl exec`.'],
  [/^changing the built-in /, 'Make a role of your own with `kubectl create clusterrole`, and bind that.'],
  [/^KUBECTL_EXTERNAL_DIFF/, 'Run `unset KUBECTL_EXTERNAL_DIFF` to use the usual diff.'],
  [/^a diff of more than/, '`lab preview -f FILE` says what Apply would do.'],
  [/^the output format plaintext-openapiv2/, 'Leave `--output` out.'],
  [/^the API path/, '`kubectl get KIND -o json` prints objects, and `kubectl api-resources` lists the kinds.'],
  [/^(posting to the API path|a request body)/, '`kubectl create -f FILE` creates an object.'],
  [/ in a Go template/, 'Use `-o jsonpath`, or `-o json` and jq.'],
  [
    /^the rollout of a StatefulSet/,
    '`kubectl get statefulset NAME -o yaml` shows it. A DaemonSet or a Deployment does roll out.',
  ],
  [
    /^(the kind "|the resource type ")?horizontalpodautoscaler/im,
    'In place of an autoscaler, set the number of Pods with `kubectl scale`.',
  ],
  [
    /^(the kind "|the resource type ")?replicationcontroller/im,
    'A Deployment does the job of a ReplicationController.',
  ],
  [
    /^(the kind "|the resource type ")?validatingadmissionpolic/im,
    'In place of an admission policy, a Pod Security label, a ResourceQuota or a LimitRange can refuse Pods.',
  ],
];
