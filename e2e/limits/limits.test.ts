// Each case runs with a capped heap, and fails if one step of the engine never gives way.

import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, it } from 'vitest';
import { LIMITS } from '../../src/base/limits';
import { Compressor } from '../../src/session/link/compressor';
import { linkAround } from '../fuzz/damage';
import { Capped } from './capped';
import { expectNoFault } from './faults';

const capped = new Capped();
afterAll(() => capped.close());

/** What the last command printed, once the learner's work has been found intact. */
async function survive(script) {
  const { results, intact } = await capped.try('survive', script);
  expectNoFault(results);
  expect(intact).toBe(true);
  return results.at(-1);
}

const MEGA = 'mega=$(printf %999999s);';
const LETTERS = 'letters=$(printf %100000s | tr " " a);';
const DOUBLED = 'reduce range(40) as $i (1; [., .])';
const limitOf = (name, what) => `limit of ${LIMITS[name]} ${what}`;
const repeated = (count, item) => Array.from({ length: count }, (_, index) => item(index));
const configMap = (name, rest = '') => `{apiVersion: v1, kind: ConfigMap, metadata: {name: ${name}}${rest}}\n`;

describe('a shell refuses by name', () => {
  it.each([
    ['yes', limitOf('outputCharacters', "characters in one command's output")],
    ['seq 1e18', limitOf('outputCharacters', "characters in one command's output")],
    ['yes | sort', limitOf('outputCharacters', 'characters in one input')],
    ["printf '%999999999s' a", limitOf('outputCharacters', 'characters in one word')],
    ['x=a; while true; do x=$x$x; done', limitOf('outputCharacters', 'characters in one word')],
    [`${MEGA} export mega; printf '$mega%.0s' {1..999} | envsubst`, limitOf('outputCharacters', 'characters')],
    ['f() { f | f & }; f; wait', limitOf('processes', 'processes')],
    [`eval "echo $(printf '| cat %.0s' {1..1000})"`, limitOf('processes', 'processes')],
    ['f() { f; }; f', limitOf('shellDepth', 'nested calls')],
    ['f() { return $((1 << 2)a); }', 'syntax error'],
    ['echo {1..99999999}', limitOf('shellWords', 'words')],
    ['echo {1..999}{1..999}', limitOf('shellWords', 'words')],
    [`${MEGA} for i in {1..999}; do declare v$i="$mega"; sleep 1; done`, limitOf('shellCharacters', 'characters')],
    [`${MEGA} for i in {1..999}; do a[i]=$mega; sleep 1; done`, limitOf('shellCharacters', 'characters')],
    [`${MEGA} for i in {1..999}; do alias a$i="$mega"; sleep 1; done`, limitOf('shellCharacters', 'characters')],
    [`${LETTERS} echo \${letters//a*b/c}`, limitOf('patternSteps', 'steps')],
    ['echo a > f; while cat f f > g; do mv g f; done', 'File too large'],
    [`touch {1..${LIMITS.files}}`, 'No space left on device'],
    [`${MEGA} while echo "$mega" > $((i++)); do sleep 1; done`, 'No space left on device'],
    ['while mkdir d; do cd d; done', 'File name too long'],
    ['mkdir -p d/e; ln -s d l; cp -r d l/', 'File name too long'],
    ["awk 'BEGIN { for (i = 0; i < 9999; i++) for (j = 0; j < 9999; j++) n++ }'", limitOf('toolSteps', 'steps')],
    ["awk 'BEGIN { s = 1; while (1) s = s s }'", 'size limit exceeded'],
    ["echo a | awk '{ NF = 999999999 }'", limitOf('awkFields', 'fields')],
    ["echo a | awk '{ $1e9 = 1 }'", limitOf('awkFields', 'fields')],
    ["echo a | sed ':a;ba'", 'maximum iterations'],
    ["echo a | sed ':a;G;h;ba'", 'size limit exceeded'],
    [
      `for i in {1..30}; do mkdir d$i; echo "resources: [../d$((i+1)), ../d$((i+1))]" > d$i/Kustomization; done
      echo "resources: []" > d30/Kustomization; kubectl kustomize d1`,
      limitOf('files', 'files'),
    ],
    ['seq 99999 > f; grep -f f f', limitOf('toolScriptCharacters', 'characters')],
    ["jq -n 'range(1e18) | empty'", limitOf('templateSteps', 'steps')],
    ["jq -n '[range(99999)] | . - map(-.)'", limitOf('templateSteps', 'steps')],
    ["jq -n '[range(99999)] | contains(.)'", limitOf('templateSteps', 'steps')],
    [`jq -n '${DOUBLED} | tojson'`, limitOf('outputCharacters', 'characters in one value')],
    [`jq -n '(${DOUBLED}) == (${DOUBLED})'`, limitOf('outputCharacters', 'characters in one value')],
  ])('%s', async (command, refusal) => {
    expect((await survive({ commands: [command] })).stderr).toContain(refusal);
  });
});

describe('a listing larger than a pipe', () => {
  const FILL = `${MEGA} echo "$mega" > f; for i in {1..6}; do kubectl create cm big$i --from-file f; done;`;
  const LIST = 'kubectl get cm -o json';

  it.each([
    [`${LIST} | jq '.items | map(.data.f | length) | add'`, '6000000\n'],
    [`${LIST} | jq -c '.items[]' | jq -r .metadata.name | grep -c big`, '6\n'],
    [`${LIST} | jq`, '}\n'],
  ])('goes through %s', async (command, ending) => {
    const { stdout, stderr } = await survive({ commands: [FILL, command] });
    expect([stdout.slice(-ending.length), stderr]).toEqual([ending, '']);
  });

  it.each([
    [`while ${LIST}; do :; done`, "characters in one command's output"],
    [`${LIST} | jq '[., .]'`, 'characters in one value'],
    [`${LIST} | jq '., .'`, 'characters in one listing'],
  ])('gives no room to %s', async (command, refusal) => {
    expect((await survive({ commands: [FILL, command] })).stderr).toContain(refusal);
  });
});

describe('Ctrl-C ends', () => {
  it.each(['while true; do :; done', "trap '' INT; until false; do :; done", 'sleep 1e18', 'yes > /dev/null'])(
    '%s',
    async (command) => expect((await survive({ commands: [command], patience: 100 })).exitCode).toBe(130),
  );
});

describe('what would backtrack for ever has an answer', () => {
  it.each([
    [`${LETTERS} echo $letters! | grep -cE '^(a+)+$'`, '0\n'],
    [`${LETTERS} echo $letters! | jq -R 'test("^(a+)+$")'`, 'false\n'],
    [`${LETTERS} echo $letters | jq -R 'test("a*a*a*a*a*b")'`, 'false\n'],
    [`${LETTERS} dirname $letters/b/ a//b // a | cut -c1-3`, 'aaa\na\n/\n.\n'],
  ])('%s', async (command, stdout) => expect(await survive({ commands: [command] })).toMatchObject({ stdout }));
});

describe('kubectl refuses by name', () => {
  const laughs = repeated(30, (level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`);
  const apply = 'kubectl apply -f big.yaml';
  const patch = 'kubectl patch -n agents ds agent --patch-file big.yaml';
  const podSpec = (spec) => JSON.stringify({ spec: { template: { spec } } });
  const containers = repeated(LIMITS.podContainers + 1, (index) => ({ name: `c${index}`, image: 'nginx' }));
  const env = repeated(20_000, (index) => ({ name: `v${index}` }));
  const copies = repeated(40, (index) => ({ op: 'copy', from: '/spec', path: `/spec/copy${index}` }));
  const again = `[${repeated(200, () => 0).join()}]`;
  const template = 'kubectl get nodes -o go-template-file=big.yaml';

  it.each([
    ['deep YAML', apply, `a: ${'['.repeat(100_000)}`, `deeper than ${LIMITS.yamlDepth} levels`],
    ['deep JSON', apply, '{"a":'.repeat(100_000), `deeper than ${LIMITS.yamlDepth} levels`],
    ['aliases of aliases', apply, ['a0: &a0 a', ...laughs].join('\n'), `${LIMITS.yamlExpandedValues} values`],
    ['a long input', 'cat big.yaml big.yaml | kubectl apply -f -', '#'.repeat(999_999), `${LIMITS.fileBytes} bytes`],
    [
      'a huge object',
      'kubectl create cm a --from-file a=big.yaml --from-file b=big.yaml',
      'a'.repeat(999_999),
      'too large',
    ],
    ['a long list', patch, podSpec({ containers: [{ name: 'agent', env }] }), `${LIMITS.listItems} items in a list`],
    ['many containers', patch, podSpec({ containers }), `${LIMITS.podContainers} containers`],
    ['a patch that doubles', `${patch} --type json`, JSON.stringify(copies), 'request is invalid'],
    ['an endless template', template, '{{range 99999999999}}{{end}}', 'more work than the lab allows'],
    ['a doubling template', template, '{{$a := 1}}{{range 99}}{{$a = print $a $a}}{{end}}', 'the lab allows'],
    ['a deep template', template, `{{${'('.repeat(99)}}}`, 'deeper than the lab allows'],
    [
      'an explosive JSONPath',
      'kubectl get nodes -o jsonpath-file=big.yaml 2>&1 | grep -m1 allows >&2',
      `{.items${again}.status.images${again}.names${again}}`,
      'the lab allows',
    ],
    [
      'too much in all',
      'while kubectl create cm c$((i++)) --from-file big.yaml > /dev/null; do :; done',
      'a'.repeat(999_999),
      `${LIMITS.storeCharacters / 2 ** 20} MiB of objects`,
    ],
    [
      'too many objects',
      'for n in a b; do kubectl create ns $n; kubectl create -n $n -f big.yaml; done',
      repeated(LIMITS.objects / 2, (index) => configMap(`c${index}`)).join('---\n'),
      `at most ${LIMITS.objects} objects`,
    ],
    [
      'too many nodes',
      'kubectl delete ds --all -A; kubectl create -f big.yaml',
      repeated(LIMITS.nodes, (index) => `{apiVersion: v1, kind: Node, metadata: {name: n${index}}}\n`).join('---\n'),
      `at most ${LIMITS.nodes} nodes`,
    ],
  ])('%s', async (_, command, text, refusal) => {
    expect((await survive({ files: { 'big.yaml': text }, commands: [command] })).stderr).toContain(refusal);
  });
});

describe('a workload stays bounded', () => {
  const deploy = (replicas, script) =>
    `kubectl create deployment -n agents web --image=busybox --replicas=${replicas} -- sh -c '${script}'; sleep 10`;
  const logs = 'kubectl logs -n agents deployment/web';

  it.each([
    [
      'with a million replicas',
      deploy(1_000_000, 'sleep 999'),
      'sleep 400; kubectl get events -n agents | grep -m1 "at most"',
      `${LIMITS.pods} Pods`,
    ],
    ['that logs without sleeping', deploy(5, 'while true; do echo a; done'), `${logs} | wc -l`, `${LIMITS.logLines}\n`],
    ['that runs yes', deploy(2, 'yes'), `${logs} | wc -l`, `${LIMITS.logLines}\n`],
    [
      'that logs long lines',
      deploy(1, 'while true; do printf "%99999s\\n"; sleep 0.1; done'),
      `echo $(($(${logs} | wc -l) <= 40))`,
      '1\n',
    ],
    ['that forks without end', deploy(5, 'f() { f | f & }; f; sleep 99'), logs, limitOf('processes', 'processes')],
    [
      'whose variables double',
      'kubectl set env -n agents ds/agent V0=a $(for i in {1..40}; do echo "V$i=\\$(V$((i-1)))\\$(V$((i-1)))"; done); sleep 10',
      'kubectl get events -n agents | grep Failed',
      `${LIMITS.environmentCharacters} characters of environment`,
    ],
  ])('%s', async (_, start, look, expected) => {
    expect((await survive({ commands: [start, look] })).stdout).toContain(expected);
  });
});

describe('a query is refused by name', () => {
  it.each([
    [`1${'+1'.repeat(LIMITS.queryCharacters)}`, `${LIMITS.queryCharacters} characters`],
    ['changes(kube_pod_info[999y])', '24 hours'],
    [`kube_pod_info{pod=~"${'.*'.repeat(20)}!"}`, `${LIMITS.queryRegexSteps} steps`],
    [`kube_pod_info{pod=~"${'(.|.)'.repeat(40)}!"}`, `${LIMITS.queryRegexSteps} steps`],
    ['kube_pod_info{pod=~"(.*)*!"}', 'repeated group'],
  ])('%#', async (text, refusal) => expect(await capped.try('query', { text })).toContain(refusal));

  it('but not for an everyday pattern', async () => {
    const text = 'kube_pod_info{pod=~".*kube.*-.*|.*agent.*|etcd.+|coredns-[a-z0-9]+-.*", node!~"(a|b)?.*x"}';
    expect(await capped.try('query', { text })).toBeNull();
  });
});

it('refuses a save that is too large once unpacked', async () => {
  const moment = gzipSync(Buffer.alloc(LIMITS.saveExpandedBytes + 1, ' '), { level: 1 }).toString('base64');
  const saved = JSON.stringify({ format: 'daemonset-lab-save', version: 1, lesson: 'playground', history: [], moment });
  expect(await capped.try('open', { saved })).toContain('limit of 256 MiB');
});

it('refuses a link that is too large once unpacked', async () => {
  const { default: primer } = await import('../../src/session/link/primer-1.json');
  const compressor = new Compressor(Buffer.from(primer.join(''), 'base64url'));
  const link = linkAround(compressor.compress('kube-system,'.repeat(LIMITS.linkExpandedCharacters / 12 + 1)));
  expect(link.length).toBeLessThan(LIMITS.linkCharacters);
  expect(await capped.try('open', { link })).toContain('more than the lab accepts');
});
