import { describe, expect, it } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { openSession } from './opening';
import { Publisher } from './publisher';
import { remediesFor } from './remedies';
import { runToEnd, skipWait } from './testing';

const { lesson } = loadLessons('content/day-20')[0];
const FILE = 'node-info.yaml';
const STALLS = 'Apply would leave one node without a ready Pod and stall the rollout:';

async function open({ unguided = true } = {}) {
  const session = await openSession({ lesson, step: 'rolling-update', unguided });
  session.attention.showFile(FILE);
  const publisher = new Publisher(session);
  const state = {};
  const now = () => Object.assign(state, publisher.update({}).state).diagram.preview;
  const { stdout: text } = await runToEnd(session, `cat ${FILE}`);
  const edit = (from, to) => session.writeFile(FILE, text.replace(from, to));
  return { session, now, edit, settled: () => session.trials.settled(now) };
}

describe('the preview in the step rolling-update', () => {
  const baseline =
    'apiVersion: v1\nkind: Namespace\nmetadata: {name: agents, labels: {pod-security.kubernetes.io/enforce: baseline}}\n---\n';
  it.each([
    ['1.36', '1.37', 'Apply would replace 3 Pods in about 95 s.', 'replace replace replace'],
    [
      'cpu: 10m',
      'cpu: 1500m',
      'Apply would leave control-plane without a ready Pod and stall the rollout: needs 1500m cpu, and 1050m of 2 is free.',
      'stall outdate outdate',
    ],
    ['cpu: 10m', 'cpu: 10', `${STALLS} needs 10 cpu, which is more than is free.`, 'risk risk risk'],
    [
      'env:',
      'ports: [{containerPort: 9100, hostPort: 9100}]\n          env:',
      `${STALLS} host port 9100/TCP is taken.`,
      'risk risk risk',
    ],
    [
      'containers:',
      'serviceAccountName: nobody\n      containers:',
      `${STALLS} refused, as the ServiceAccount nobody does not exist.`,
      'risk risk risk',
    ],
    [/^(.*)1\.36/s, `${baseline}$11.37`, `${STALLS} refused by Pod Security (baseline).`, 'risk risk risk'],
    ['1.36', '1.366', `${STALLS} cannot pull busybox:1.366.`, 'risk risk risk'],
  ])('of %s as %j', async (from, to, summary, actions) => {
    const { edit, settled } = await open();
    edit(from, to);
    const preview = await settled();
    expect(preview.summary).toBe(summary);
    expect(preview.daemonSets[0].changes.map(({ action }) => action).join(' ')).toBe(actions);
  });

  it('covers a second DaemonSet below an unchanged one', async () => {
    const { edit, settled } = await open();
    edit(/.*/s, (text) => `${text}---\n${text.replaceAll('node-info', 'second')}`);
    expect((await settled()).summary).toBe('Apply would create agents/second and add 2 Pods in about 1 s.');
  });

  it('is outdated from the moment that the file or the cluster changes', async () => {
    const { session, edit, now, settled } = await open();
    edit('1.36', '1.37');
    expect(now()).toMatchObject({ outcome: 'unknown', outdated: true });
    expect((await settled()).outdated).toBeUndefined();
    edit('1.36', '1.36.1');
    expect(now().outdated).toBe(true);
    await settled();
    await runToEnd(session, 'lab node add');
    expect(now().outdated).toBe(true);
    await settled();
    await skipWait(session);
    expect(now().outdated).toBe(true);
    expect((await settled()).summary).toContain('replace 4 Pods');
  });

  it('calls off the forecast of an earlier edit', async () => {
    const { session, edit, now, settled } = await open();
    let [pauses, answers] = [0, 0];
    session.trials.host = { giveWay: () => void (pauses += 1), answered: () => answers++ };
    edit('1.36', '1.37');
    await settled();
    const whole = pauses;
    [pauses, answers] = [0, 0];
    for (const tag of ['1.3', '1.', '1', '1.', '1.3', '1.37']) {
      edit('1.36', tag);
      now();
    }
    expect((await settled()).summary).toContain('replace 3 Pods');
    expect([answers, pauses]).toEqual([1, whole + 5]);
  });

  it('tries nothing for a file that is applied, or is no manifest', async () => {
    const { session, edit, now } = await open();
    expect(now()).toMatchObject({ outcome: 'unchanged', surviving: [expect.stringContaining('tolerations')] });
    for (const text of ['', 'spec: {minReadySeconds: 5}']) {
      edit(/.*/s, text);
      expect([now(), session.trials.running]).toEqual([undefined, false]);
    }
  });

  it('offers to import a dump, and does not try to apply it', async () => {
    const { session, edit, now } = await open();
    for (const format of ['yaml', 'json']) {
      const { stdout } = await runToEnd(session, `kubectl get nodes -o ${format}`);
      edit(/.*/s, () => stdout);
      expect([now().summary, session.trials.running]).toEqual([expect.stringContaining('lab import'), false]);
    }
  });

  it('offers a change for a file that agrees with the cluster, and none while the prediction is open', async () => {
    const ask = async (options, from = '') => {
      const { session, edit } = await open(options);
      await runToEnd(session, 'lab node add gpu --taint gpu:NoSchedule; sleep 30');
      if (from) edit(from, '1.37');
      return remediesFor(session, 'cluster', session.attention.subject, ['gpu']);
    };
    expect(await ask({})).toMatchObject([{ title: 'Tolerate `gpu:NoSchedule`', file: { name: FILE } }]);
    expect((await ask({}, '1.36')).map(({ file }) => file)).toEqual([undefined]);
    expect(await ask({ unguided: false })).toEqual([]);
  });

  it('gives nothing away while the prediction is open', async () => {
    const { session, edit, settled } = await open({ unguided: false });
    edit('1.36', '1.37');
    expect(await settled()).toBeUndefined();
    for (const command of [`lab preview -f ${FILE}`, `lab preview -f - -o json < ${FILE}`])
      expect(await runToEnd(session, command)).toMatchObject({ stdout: '', stderr: expect.stringContaining('hidden') });
  });
});
