// Names that JavaScript objects already have are ordinary names to Kubernetes and to a shell.

import { describe, expect, it } from 'vitest';
import { loadLessons } from '../../src/cli/lessons';
import { encodeLink } from '../../src/session/link/link';
import { openSession } from '../../src/session/opening';
import { encodeSave } from '../../src/session/save';
import { linkOf } from '../../src/session/sharing';
import { runToEnd } from '../../src/session/testing';
import { KEYS } from '../fuzz/text';

const [{ lesson }] = loadLessons('content/playground');

const SET_UP = String.raw`
KEY=variable; declare -A map=([KEY]=element); alias aKEY='echo alias'; KEY() { echo function; }; echo file > KEY
kubectl create configmap data --from-literal KEY=value
kubectl annotate configmap data KEY=note; kubectl label configmap data KEY=label; kubectl label nodes --all KEY=label
sed -i 's/NODE_NAME/KEY/' agent.yaml; kubectl apply -f agent.yaml; sleep 5`;

const READ_BACK = String.raw`
echo $KEY @{map[KEY]} @{!map[@]}; aKEY; KEY; cat KEY
kubectl get configmap data -o jsonpath='{.data} {.metadata.labels} {.metadata.annotations}'
kubectl get nodes -l KEY=label -o name 2>/dev/null
kubectl exec -n agents ds/agent -- printenv KEY | cut -c1-21`;

const USES = String.raw`
KEY; type KEY; echo "[$KEY]" $((KEY + 1)) @{KEY:-unset}; help KEY; set -o KEY; trap : KEY; kill -KEY 1; shopt -s KEY
alias KEY='echo aliased'; alias KEY; unalias KEY; export KEY=1; printenv KEY; env KEY=2 sh -c 'echo $KEY'; unset KEY
declare -A m; echo "[@{m[KEY]}]"; m[KEY]=1; declare -p m; unset 'm[KEY]'; echo @{#m[@]}; KEY=(a b); echo @{KEY[1]}
for tool in ls sort head grep jq cut diff rm docker kind lab kubectl; do $tool --KEY; done; date -d KEY; test a -KEY b
for tool in docker kind 'kind get' lab kubectl 'kubectl get' 'kubectl explain' 'kubectl create' 'docker stop'; do $tool KEY; done
mkdir KEY; echo a > KEY/KEY; ls KEY; grep -r a KEY; find KEY; rm -r KEY; echo a | awk '{ m["KEY"]++; KEY = 2; print m["KEY"], KEY }'
jq -nc --arg KEY 1 '{} | .KEY, has("KEY"), (.KEY = 1 | ., keys, del(.KEY)), {KEY: $KEY}, {} * {KEY: {}}'; jq -n KEY; jq -n '@KEY'
kubectl get nodes -l KEY; kubectl get nodes -l '!KEY' -o name; kubectl get nodes -L KEY --no-headers; kubectl get nodes --field-selector KEY=a
kubectl get nodes -o KEY; kubectl get nodes --sort-by .KEY; kubectl get pods -n KEY; kubectl explain pod.KEY; kubectl get --raw /KEY
kubectl get ns default -o jsonpath='{.KEY}|{.metadata.labels.KEY}|{..KEY}'; kubectl get ns default -o custom-columns=A:.KEY
for t in '{{.KEY}}' '{{index . "KEY"}}' '{{KEY}}' '{{template "KEY"}}' '{{$KEY := 1}}{{$KEY}}'; do kubectl get ns default -o go-template="$t"; done
kubectl create cm c --from-literal KEY=a; kubectl patch cm c -p '{"data":{"KEY":"b"}}'; kubectl describe cm c; kubectl get cm c -o jsonpath={.data}
kubectl create cm c; for type in merge strategic; do for v in '"b"' null; do kubectl patch cm c --type $type -p "{\"data\":{\"KEY\":$v}}" -o jsonpath={.data}; done; done
kubectl create cm c --from-literal a=b; for op in replace add test remove remove; do kubectl patch cm c --type json -p '[{"op":"'$op'","path":"/data/KEY","value":"b"}]' -o jsonpath={.data}; done
kubectl create cm c; kubectl patch cm c -p '{"KEY":{"a":1}}'; kubectl patch cm c --type KEY -p {}; kubectl patch cm c --type json -p '[{"op":"KEY","path":"/a"}]'
for side in false true; do for data in 'KEY: a' 'KEY: b' 'z: c'; do echo "{apiVersion: v1, kind: ConfigMap, metadata: {name: $side-c}, data: {$data}}" | kubectl apply --server-side=$side -f - -o jsonpath={.data}; done; done
for doc in 'apiVersion: v1, kind: KEY' 'apiVersion: KEY, kind: Pod' 'apiVersion: v1, kind: Secret, KEY: 1' 'apiVersion: v1, kind: Secret, type: KEY, stringData: {KEY: &KEY a, z: *KEY}'; do echo "{$doc, metadata: {name: a}}" | kubectl apply -f - -o jsonpath={.data}; done
kubectl label ns default KEY-; kubectl label ns default KEY=a; kubectl label ns default KEY-; kubectl annotate ns default KEY=a; kubectl label ns default pod-security.kubernetes.io/enforce=KEY
kubectl taint nodes --all KEY=a:NoSchedule; kubectl taint nodes --all a:KEY; kubectl taint nodes --all KEY-; lab node add n --label KEY=a; kubectl get nodes -l KEY -o name
kubectl apply -f agent.yaml; kubectl patch -n agents ds agent -p '{"spec":{"template":{"spec":{"nodeSelector":{"KEY":"a"}}}}}'; sleep 5; kubectl get ds -n agents
kubectl apply -f agent.yaml; kubectl set env -n agents ds/agent KEY=a 'z=$(KEY)'; kubectl set resources -n agents ds/agent --limits KEY=1; sleep 9; kubectl exec -n agents ds/agent -- printenv KEY z
kubectl create ns n; kubectl run p -n n --image=busybox -- KEY '$(KEY)'; kubectl run q -n n --image=KEY; sleep 5; kubectl get pods -n n; kubectl wait -n n pod/p --for=condition=KEY --timeout=1s
kubectl config set-context KEY --namespace=a; kubectl config get-contexts KEY -o name; kubectl auth can-i KEY KEY --as KEY; kubectl create quota q --hard KEY=1`;

const withKey = (script, key) => script.replaceAll('@{', '${').replaceAll('KEY', key).trim();
/** A plain name of the same shape: as fit or unfit for a label or an image. */
const twinOf = (key) => key.replaceAll('o', 'u');

async function printed(session, script, key) {
  const { stdout, stderr } = await runToEnd(session, `exec < /dev/null\n${withKey(script, key)}`);
  return `${stdout}\n${stderr}`.replace(new RegExp(key, 'gi'), 'KEY');
}

describe.each(KEYS)('%s', (key) => {
  it.each(USES.trim().split('\n'))('is like any other name in: %s', async (script) => {
    await session.restore(start);
    const expected = await printed(session, script, twinOf(key));
    await session.restore(start);
    expect(await printed(session, script, key)).toBe(expected);
  });

  it('lasts through a save and a link', async () => {
    await session.restore(start);
    await printed(session, SET_UP, key);
    const [saved, { state: link }] = [
      await encodeSave(session.toSave()),
      await encodeLink(linkOf(session, true), 8000),
    ];
    const before = await printed(session, READ_BACK, key);
    expect(before).toMatch(/^variable element KEY\nalias\nfunction\nfile\n\{"KEY":"value"\}[^]*cluster-worker\n\n$/);
    expect(await printed(await openSession({ lesson, saved }), READ_BACK, key)).toBe(before);
    // A link leaves out functions and aliases, which could hide what a command does.
    const shared = READ_BACK.replace('aKEY; KEY;', '');
    expect(await printed(await openSession({ lesson, link }), shared, key)).toBe(await printed(session, shared, key));
  });

  it('is like any other label or name in PromQL', async () => {
    await session.restore(start);
    await runToEnd(session, 'sleep 60');
    const answer = (query, name) => {
      try {
        return JSON.stringify(session.prometheus.query(withKey(query, name))).replaceAll(name, 'KEY');
      } catch (error) {
        return error.message.replaceAll(name, 'KEY');
      }
    };
    for (const query of [
      'KEY',
      'KEY(kube_node_info)',
      'kube_node_info{KEY=""}',
      'kube_node_info{KEY=~".+"}',
      'count by (KEY) (kube_node_info)',
      'count without (KEY) (kube_node_info{KEY!="a"})',
      'kube_node_info * on (node, KEY) group_left (KEY) kube_node_info',
    ])
      expect(answer(query, key), query).toBe(answer(query, twinOf(key)));
  });
});

const session = await openSession({ lesson });
const start = session.moment();
