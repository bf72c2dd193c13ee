import fc from 'fast-check';
import { expect, it } from 'vitest';
import { targetNodeOf } from '../cluster/controllers/daemonset/daemon-pods';
import { isPodReady } from '../cluster/pods';
import { agentManifest } from '../view/fixtures';
import { Headless } from '../workstation/headless';
import { previewHost } from './host';

const NODES = ['devops-cluster-control-plane', 'devops-cluster-worker', 'devops-cluster-worker2'];
const node = fc.constantFrom(...NODES);
const rarely = (...lines) => fc.oneof({ arbitrary: fc.constant(''), weight: 2 }, fc.constantFrom(...lines));

const nodeCommand = fc.oneof(
  node.map((name) => `kubectl label node ${name} disk=ssd`),
  fc.tuple(node, fc.constantFrom('NoSchedule', 'NoExecute')).map(([n, e]) => `kubectl taint node ${n} a=b:${e}`),
  node.map((name) => `kubectl cordon ${name}`),
  fc.constant('kubectl create deployment web -n agents --image=nginx:1.27 --replicas=2'),
);

const daemonSet = fc
  .record({
    image: fc.constantFrom('busybox:1.36', 'busybox:1.37', 'busybox:1.37', 'busybox:1.36.1', 'busybox:1.366'),
    selector: rarely('nodeSelector: {disk: ssd}', 'nodeSelector: {kubernetes.io/os: linux}'),
    pod: rarely('tolerations: [{operator: Exists}]', 'tolerations: [{key: a, value: b}]', 'serviceAccountName: nobody'),
    container: rarely(
      'resources: {requests: {cpu: 1500m}}',
      'resources: {requests: {cpu: 10}}',
      'ports: [{containerPort: 80, hostPort: 80}]',
      "readinessProbe: {exec: {command: ['false']}}",
      "readinessProbe: {exec: {command: ['true']}, initialDelaySeconds: 20}",
      'imagePullPolicy: Sometimes',
    ),
    spec: rarely(
      'updateStrategy: {type: OnDelete}',
      'updateStrategy: {type: OnDelete}\nminReadySeconds: 5',
      'updateStrategy: {rollingUpdate: {maxUnavailable: 2}}',
      'updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}',
      'minReadySeconds: 15',
    ),
  })
  .map(({ selector, pod, ...rest }) => agentManifest({ ...rest, podSpec: [selector, pod].filter(Boolean).join('\n') }));

const file = fc
  .tuple(fc.constantFrom(...Array(5).fill('privileged'), 'restricted'), daemonSet, fc.option(daemonSet, { freq: 2 }))
  .map(([level, first, second]) =>
    [
      `apiVersion: v1\nkind: Namespace\nmetadata: {name: agents, labels: {pod-security.kubernetes.io/enforce: ${level}}}\n`,
      first,
      ...(second ? [second.replace(/\bagent\b/g, 'other')] : []),
    ].join('---\n'),
  );

/** Applies the file for real, and notes what becomes of each DaemonSet with none of the forecast's code. */
async function applyAndWatch(lab, names, seconds) {
  const { api, world } = lab.cluster;
  const podsOf = (name, on) =>
    api
      .list('Pod', { namespace: 'agents' })
      .filter((pod) => pod.metadata.labels?.app === name && targetNodeOf(pod) === on);
  const uids = (name) => NODES.map((on) => podsOf(name, on).map(({ metadata }) => metadata.uid));
  const before = names.map(uids);
  const start = world.now;
  const seen = names.map(() => ({ doneAt: undefined, downSince: {}, wasUp: {}, gap: 0 }));
  const look = () =>
    names.forEach((name, index) => {
      const notes = seen[index];
      const { metadata, status } = api.get('DaemonSet', 'agents', name) ?? {};
      const wanted = status?.desiredNumberScheduled;
      const done =
        status?.observedGeneration === metadata?.generation &&
        (status?.updatedNumberScheduled ?? 0) === wanted &&
        (status?.numberAvailable ?? 0) === wanted &&
        NODES.every((on) => podsOf(name, on).every(({ metadata }) => !metadata.deletionTimestamp));
      notes.doneAt = done ? (notes.doneAt ?? world.now) : undefined;
      for (const on of NODES) {
        const up = podsOf(name, on).some(isPodReady);
        if (!up && notes.wasUp[on]) notes.downSince[on] = world.now;
        if (up && !notes.wasUp[on]) notes.gap = Math.max(notes.gap, world.now - (notes.downSince[on] ?? world.now));
        notes.wasUp[on] = up;
      }
    });
  look();
  const { exitCode } = await lab.run('kubectl apply -f file.yaml');
  await lab.advance(start + seconds * 1000 - world.now, () => (look(), false));
  const after = names.map((name, index) => {
    const changes = uids(name).map((is, at) => {
      const was = before[index][at];
      return is.some((uid) => !was.includes(uid))
        ? was.length
          ? 'replaced'
          : 'added'
        : was.length && !is.length
          ? 'removed'
          : '';
    });
    const count = (wanted) => changes.filter((change) => change === wanted).length;
    return {
      status: api.get('DaemonSet', 'agents', name)?.status ?? null,
      pods: { added: count('added'), replaced: count('replaced'), removed: count('removed') },
      seconds: (seen[index].doneAt - start) / 1000,
      gap: seen[index].gap / 1000,
    };
  });
  return { exitCode, after };
}

it('the forecast is what Apply then does', async () => {
  const first = await Headless.create();
  await first.run('kubectl create namespace agents; sleep 5');
  const start = first.cluster.world.snapshot();
  const outcomes = new Set();

  const rounds = fc.array(fc.tuple(fc.array(nodeCommand, { maxLength: 2 }), fc.option(file, { freq: 6 })), {
    minLength: 2,
    maxLength: 3,
  });
  const property = fc.asyncProperty(rounds, async (edits) => {
    const lab = await Headless.restore(start, previewHost());
    let text = agentManifest();
    for (const [commands, edited] of edits) {
      text = edited ?? text;
      await lab.run([...commands, 'sleep 60'].join('; '));
      lab.workstation.fs.write(`${lab.workstation.cwd}/file.yaml`, text);
      const version = lab.cluster.world.counted('resourceVersion');
      const printed = await lab.run('lab preview -f file.yaml -o json');
      // A failing Pod may cause a write in the instant that the command takes, but Apply causes dozens.
      expect(lab.cluster.world.counted('resourceVersion') - version).toBeLessThan(4);
      const { daemonSets, refusal, horizonSeconds } = JSON.parse(printed.stdout);

      const names = daemonSets.map(({ name }) => name);
      const { exitCode, after } = await applyAndWatch(lab, names, horizonSeconds);
      expect(refusal !== undefined).toBe(exitCode !== 0);
      for (const [index, forecast] of daemonSets.entries()) {
        const { status, pods, seconds, gap } = after[index];
        outcomes.add(forecast.outcome);
        expect(forecast.status).toEqual(status);
        if (forecast.outcome === 'refused') continue;
        expect(forecast.pods).toMatchObject(pods);
        if (forecast.outcome === 'unchanged') continue;
        const watched = await lab.run(`kubectl rollout status ds/${forecast.name} -n agents --timeout=20m`);
        if (forecast.outcome === 'waits') expect(watched.stderr).toContain('only available for RollingUpdate');
        else if (!watched.stderr.includes('only available'))
          expect(forecast.outcome).toBe(watched.exitCode === 0 ? 'completes' : 'stalls');
        if (forecast.outcome !== 'completes') continue;
        expect(Math.abs(forecast.seconds - seconds)).toBeLessThan(0.25);
        expect(Math.abs(forecast.secondsWithoutReadyPod - gap)).toBeLessThan(0.25);
      }
    }
  });
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? 13),
    numRuns: Number(process.env.RUNS ?? 15),
    endOnFailure: true,
    // The rarest outcome must not depend on the seed.
    examples: [[[[[], agentManifest({ container: 'imagePullPolicy: Sometimes' })]]]],
  });
  expect(outcomes).toEqual(new Set(['completes', 'refused', 'stalls', 'unchanged', 'waits']));
});
