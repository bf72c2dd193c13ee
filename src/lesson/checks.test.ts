import { beforeAll, describe, expect, test } from 'vitest';
import { checkSchema } from './check-schema';
import { firstFailure, firstFailureOnceTried } from './checks';
import { compileLesson } from './compile/lesson';
import { Player } from './player';
import { quoteMatches } from './quoted-output';
import { verifyLesson } from './verify';

function lessonOf(step) {
  const files = { 'lesson.yaml': 'title: T\nsummary: S\n', 'steps/01-only.md': step };
  return compileLesson('test', { paths: Object.keys(files), read: (path) => files[path] }).lesson;
}

const freshPlayer = () => Player.fresh(lessonOf('---\ntitle: T\n---\nText.\n'));
const failureIn = (player, check) => firstFailure([checkSchema.parse(check)], player.scene);
const PROMTAIL = { daemonSet: 'loki/promtail' };

describe('a check', () => {
  let player;
  beforeAll(async () => {
    player = await freshPlayer();
    await player.run('kubectl get nodes -o name | tee nodes.txt');
    await player.run('tail -1 nodes.txt');
  });

  test.each([
    { get: 'nodes', count: 3 },
    { get: 'pods', namespace: 'loki', fields: 'spec.nodeName=devops-cluster-worker', count: 1 },
    { get: 'ds/promtail', namespace: 'loki', path: '{.status.numberReady}', equals: 3 },
    { ...PROMTAIL, tolerates: 'node-role.kubernetes.io/master:NoSchedule', runsOn: 'all' },
    { ran: 'nodes', printed: 'worker2', lacks: 'control-plane' },
    { file: 'nodes.txt', matches: '^node/devops-cluster-worker$' },
    { alert: 'KubeNodeNotReady', state: ['inactive', 'pending'] },
    { anyOf: [{ get: 'namespace/none' }, { get: 'namespace/loki' }] },
    { not: { get: 'namespace/none' }, else: 'It exists.' },
  ])('holds: %j', (check) => {
    expect(failureIn(player, check)).toBeUndefined();
  });

  test.each([
    [{ get: 'nodes', count: 2, else: 'Found {value}.' }, 'Found 3.'],
    [{ get: 'nodes', path: '{.spec.taints}', lacks: 'NoSchedule' }, '`{.spec.taints}` is'],
    [{ ...PROMTAIL, tolerates: 'edge=true:NoSchedule' }, 'no toleration that matches'],
    [{ ...PROMTAIL, wants: ['devops-cluster-worker'] }, 'wants a Pod on `devops-cluster-control-plane` too'],
    [{ ran: 'kubectl', printed: 'worker2', lacks: 'control-plane' }, 'Run the command'],
    [{ file: 'none.txt' }, 'There is no file'],
    [{ alert: 'KubeNodeNotReady', state: 'firing' }, 'is inactive'],
  ])('fails: %j', (check, reason) => {
    expect(failureIn(player, check)?.message).toContain(reason);
  });

  test('a node that is joining is waited for, and is no mistake', async () => {
    const learner = await freshPlayer();
    await learner.run('lab node add');
    const seen = [];
    for (let failure; (failure = failureIn(learner, { ...PROMTAIL, runsOn: 'all' }));) {
      seen.push(failure);
      await learner.scene.cluster.advance(50);
    }
    expect(seen[0].message).toBe('`devops-cluster-worker3` is not Ready yet.');
    expect(seen.filter(({ waiting }) => !waiting)).toEqual([]);
  });

  test('a check that asks for kubectl accepts k', async () => {
    const learner = await freshPlayer();
    await learner.run('echo; k get nodes');
    expect(failureIn(learner, { ran: '\\bkubectl get', printed: 'worker2' })).toBeUndefined();
  });

  test.each([
    [{ get: 'nodes', equals: 3 }, 'the output of a `path`'],
    [{ get: 'nodes', path: '{.spec}' }, 'a `path` needs'],
    [{ get: 'node/a', selector: 'a=b' }, 'not with kind/name'],
    [{ get: 'nods' }, 'not a kind of resource'],
    [{ get: 'nodes', path: '{.spec', matches: '.' }, 'not a JSONPath'],
    [{ ran: '(' }, 'not a regular expression'],
    [{ showed: 'nods/a' }, 'not a kind of resource'],
    [{ after: 'true', within: 10 }, 'such as 10s'],
    [{ after: 'true', wait: '1m' }, 'there is none'],
    [{ after: 'true', expect: [{ anyOf: [{ after: 'true' }] }] }, 'not inside another'],
  ])('is refused if it could test nothing: %j', (check, reason) => {
    expect(checkSchema.safeParse(check).error?.issues[0]?.message).toContain(reason);
  });
});

describe('after', () => {
  let player;
  beforeAll(async () => {
    player = await freshPlayer();
    await player.run('alias kubectl=false; cd /tmp; k config set-context --current --namespace=loki');
  });
  const ADD = 'lab node add';

  test.each([
    [
      {
        after: ADD,
        expect: [
          { get: 'nodes', count: 4 },
          { ...PROMTAIL, runsOn: 'all' },
        ],
      },
      undefined,
    ],
    [
      { after: ADD, wait: '0s', expect: [{ ...PROMTAIL, runsOn: 'all' }] },
      '`devops-cluster-worker3` is not Ready yet.',
    ],
    [{ after: 'kubectl get sa', expect: [{ showed: 'sa/default', namespace: 'default' }] }, undefined],
    [{ after: ['sleep 4', 'sleep 4'], within: '10s' }, undefined],
    [{ after: ['sleep 6', 'sleep 6'], within: '10s' }, 'On a copy of the cluster, `sleep 6` does not end within 10s.'],
    [{ after: 'echo no >&2; false', else: 'It said {value}.' }, 'It said no.'],
    [{ after: ADD, expect: [{ get: 'nodes', count: 3 }], else: 'Outer {value}.' }, 'Outer 4.'],
    [{ after: ADD, expect: [{ get: 'nodes', count: 3, else: 'Inner.' }], else: 'Outer.' }, 'Inner.'],
    [{ not: { after: 'true' }, else: 'It ran.' }, 'It ran.'],
    [{ anyOf: [{ get: 'namespace/none' }, { after: 'true' }], else: 'Neither.' }, undefined],
  ])('waits for its trial, and leaves the cluster alone: %j', async (data, message) => {
    const checks = [checkSchema.parse(data)];
    const before = player.snapshot();
    expect(firstFailure(checks, player.scene)).toMatchObject({ waiting: true, trying: true });
    expect(await firstFailureOnceTried(checks, player.scene)).toEqual(message && { message });
    expect(player.snapshot()).toEqual(before);
  });

  test('does not use an answer from before a change to a node', async () => {
    const checks = [checkSchema.parse({ after: 'docker exec devops-cluster-worker test -f /tmp/a' })];
    expect(await firstFailureOnceTried(checks, player.scene)).toBeDefined();
    await player.run('docker exec devops-cluster-worker touch /tmp/a');
    expect(firstFailure(checks, player.scene).trying).toBe(true);
    expect(await firstFailureOnceTried(checks, player.scene)).toBeUndefined();
  });
});

describe('showed', () => {
  let world;
  beforeAll(async () => {
    world = (await freshPlayer()).snapshot();
  });
  const TOLERATIONS = { showed: 'ds/kindnet', namespace: 'kube-system', printed: 'Exists' };
  const LOG = { showed: 'pod/kindnet-*', through: 'logs' };
  const GET = 'kubectl get ds kindnet -n kube-system';

  test.each([
    [TOLERATIONS, true, [`${GET} -o custom-columns=T:.spec.template.spec.tolerations`]],
    [TOLERATIONS, true, [`${GET} -o jsonpath='{..operator}' | grep Exists; echo`]],
    [TOLERATIONS, true, ['alias d="k describe -n kube-system"; what=ds', 'd $what | grep Tolerations']],
    [TOLERATIONS, true, [`${GET} -o yaml > k.yaml`, 'grep -A1 tolerations k.yaml']],
    [TOLERATIONS, true, [`echo "Exists: $(${GET} -o jsonpath='{..operator}')"`]],
    [TOLERATIONS, false, [GET, 'echo kindnet Exists']],
    [TOLERATIONS, false, [`${GET}; echo 'operator: Exists'`]],
    [TOLERATIONS, false, [`${GET} -o yaml | grep image:`]],
    [TOLERATIONS, false, ['kubectl get ds kube-proxy -n kube-system -o yaml # kindnet']],
    [{ showed: ['ds/kindnet', 'ds/promtail'] }, true, ['kubectl get --raw /apis/apps/v1/daemonsets']],
    [{ showed: ['ds/kindnet', 'ds/promtail'] }, false, ['kubectl get ds -n loki', 'kubectl get pods -A']],
    [LOG, true, ['kubectl logs -n kube-system ds/kindnet']],
    [LOG, false, ['kubectl get pods -n kube-system']],
    [{ showed: 'pod', through: 'exec' }, true, ['kubectl exec -n loki ds/promtail -- hostname']],
  ])('%j is %s after %j', async (check, holds, commands) => {
    const player = await Player.restore(lessonOf('---\ntitle: T\n---\nText.\n'), world);
    for (const command of commands) await player.run(command);
    expect(failureIn(player, check) === undefined).toBe(holds);
  });
});

test('a rollout is "not yet" while it moves, and names the node where it is stuck', async () => {
  const player = await freshPlayer();
  const check = { ...PROMTAIL, runsOn: 'all' };
  await player.run('kubectl rollout restart ds/promtail -n loki');
  expect(failureIn(player, check)?.waiting).toBe(true);
  await player.run(
    `kubectl patch ds promtail -n loki -p '{"spec":{"template":{"spec":{"priorityClassName":"none"}}}}'`,
  );
  await player.settle();
  expect(failureIn(player, check)).toEqual({ message: expect.stringContaining('PriorityClass') });
});

test.each([
  ['web-x2kqp   Running   5s', 'web-bcd24      Running   2m3s\n', true],
  ['first\n…\nlast', 'first\na\nb\nlast\n', true],
  ['agent   2   5s', 'agent   3   5s\n', false],
  ['first', 'first\nsecond\n', false],
])('the quote %j against %j is %s', (quote, printed, matches) => {
  expect(quoteMatches(quote, printed)).toBe(matches);
});

test('verifying a lesson reports each false claim, and where it is made', async () => {
  const fence = (language, text) => `\`\`\`${language}\n${text}\n\`\`\`\n`;
  const { problems, routes } = await verifyLesson(
    lessonOf(`---
title: T
task:
  goal: G
  checks: [{ get: namespace/a }]
  also: [kubectl create ns b]
  wrong: [{ run: kubectl create ns a, says: no }, { run: 'true', says: something else }]
---
${fence('sh', 'kubectl create ns a')}${fence('output', 'namespace/b created')}
${fence('promql', 'sum(kube_pod_info)')}${fence('promql', 'sum(kube_pod_info')}`),
  );
  expect(routes).toBe(4);
  expect(problems.map(({ message, at }) => [message, at])).toEqual([
    [expect.stringContaining('differs from what it prints'), { type: 'output', text: 'namespace/b created' }],
    [expect.stringContaining('the query'), { type: 'code', language: 'promql', text: 'sum(kube_pod_info' }],
    [expect.stringContaining('is refused'), ['task', 'also', 0]],
    [expect.stringContaining('is accepted'), ['task', 'wrong', 0]],
    [expect.stringContaining('should get "something else"'), ['task', 'wrong', 1]],
  ]);
});
