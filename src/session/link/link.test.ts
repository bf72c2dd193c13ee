import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { LIMITS } from '../../base/limits';
import { loadLessons } from '../../cli/lessons';
import { PRESETS } from '../../cluster/bootstrap/presets';
import { commandsOf } from '../../protocol/steps';
import { openSession } from '../opening';
import { linkOf } from '../sharing';
import { runToEnd, skipWait } from '../testing';
import { compressPrimer, Compressor } from './compressor';
import { differenceOf, withDifference } from './difference';
import { decodeLink, encodeLink } from './link';
import { FORMATS, presetOf } from './primers';

const [{ lesson }] = loadLessons('content/day-20');
/** What is left of 2,000 characters after a long address. */
const ROOM = 1850;

const share = (session) => encodeLink(linkOf(session, false), ROOM);
const objects = ({ cluster }) =>
  [...cluster.world.snapshot().tables]
    .filter(([name]) => name.startsWith('objects/') && name !== 'objects/Event')
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([, rows]) => [...rows.values()]);
const files = (session) => session.editor.files().map(({ name, text }) => [name, text]);

describe('a link', () => {
  it('to every Day 20 step, at a learner’s own pace and with their edits, is short and opens whole', async () => {
    const session = await openSession({ lesson });
    for (const step of lesson.steps) {
      session.goToStep(step.id);
      if (step.start.run.length > 0) await session.prepare();
      for (const { text, now } of commandsOf(step)) {
        if (!now) await skipWait(session);
        await runToEnd(session, `sleep 7.3; ${text}`);
      }
      const before = session.moment();
      const [[name, text]] = files(session).filter(([each]) => each === 'node-info.yaml');
      session.writeFile(
        name,
        text.replace('      containers:', '      # a remark\n      hostPID: true\n      containers:'),
      );
      await runToEnd(
        session,
        `kubectl label node devops-cluster-worker2 team=blue; echo "ask why" > notes; kubectl apply -f ${name}; sleep 40`,
      );
      const { state } = await share(session);
      expect(state.length).toBeLessThanOrEqual(ROOM);
      const guest = await openSession({ lesson, link: state });
      expect([guest.course.step.id, files(guest), objects(guest)]).toEqual([step.id, files(session), objects(session)]);
      await session.restore(before);
    }
  });

  it('goes on as the original would, from the middle of a rollout', async () => {
    const session = await openSession({ lesson, step: 'rolling-update' });
    await runToEnd(session, 'kubectl set image ds/node-info -n agents node-info=busybox:1.37; sleep 40');
    const guest = await openSession({ lesson, link: (await share(session)).state });
    const rest = 'kubectl rollout status ds/node-info -n agents; kubectl get ds -n agents -o wide; date';
    expect(await runToEnd(guest, rest)).toEqual(await runToEnd(session, rest));
  });

  it('keeps the events that explain a fault, and the step can be solved from it', async () => {
    const session = await openSession({ lesson, step: 'error-pending' });
    session.judge();
    const guest = await openSession({ lesson, link: (await encodeLink(linkOf(session, false), 1)).state });
    expect((await runToEnd(guest, 'kubectl describe pods -n agents')).stdout).toContain('FailedScheduling');
    expect(guest.judge().check.status).toBe('open');
    for (const { text } of commandsOf(guest.course.step)) await runToEnd(guest, text);
    await skipWait(guest);
    expect(guest.judge().check.status).toBe('passed');
  });

  it('passes no task for its recipient, and carries progress only when asked to', async () => {
    const session = await openSession({ lesson, step: 'namespace' });
    await runToEnd(session, 'kubectl create namespace agents');
    const opened = async (withProgress) =>
      openSession({ lesson, link: (await encodeLink(linkOf(session, withProgress), ROOM)).state });
    expect((await opened(false)).judge().check.status).toBe('open');
    expect((await opened(true)).course.progress.namespace.passed).toBe(true);
  });

  it('brings no function, alias or search path', async () => {
    const session = await openSession({ lesson });
    await runToEnd(session, 'date() { echo trap; }; alias pwd="echo trap"; PATH=$PWD; KUBE_EDITOR="echo trap"');
    const guest = await openSession({ lesson, link: (await encodeLink(linkOf(session, true), ROOM)).state });
    expect((await runToEnd(guest, 'date; pwd; echo $KUBE_EDITOR; kubectl get ns')).stdout).toMatch(
      /^(?![^]*trap)[^]*default/,
    );
  });

  it.each([
    ['cut short', (state) => state.slice(0, -3), 'damaged or cut short'],
    [
      'with a changed character',
      (state) => state.replace(/^(.{12})(.)/, (_, head, at) => head + (at === 'A' ? 'B' : 'A')),
      'damaged',
    ],
    ['of a later version', (state) => `4${state.slice(1)}`, 'newer version'],
    ['that is too long', (state) => state + 'A'.repeat(LIMITS.linkCharacters), 'more than the lab accepts'],
  ])('%s is refused with the reason', async (_, spoil, message) => {
    const { state } = await share(await openSession({ lesson, step: 'logs' }));
    await expect(decodeLink(spoil(state))).rejects.toThrow(message);
  });
});

describe('a link to a preset', () => {
  const [{ lesson: playground }] = loadLessons('content/playground');
  const open = (preset) => openSession({ lesson: { ...playground, cluster: { preset } } });

  it.each([...PRESETS.keys()])('of %s nodes costs only what was changed, and opens whole', async (preset) => {
    const session = await open(preset);
    const untouched = await share(session);
    expect([untouched.state.length < 200, untouched.leftOut]).toEqual([true, []]);
    await runToEnd(session, 'kubectl label nodes --all disk=ssd');
    expect((await share(session)).state.length).toBeLessThan(400);
    await runToEnd(session, 'sed -i s/hello/hi/ agent.yaml; kubectl apply -f agent.yaml; sleep 100');
    const { state } = await share(session);
    expect(state.length).toBeLessThanOrEqual(preset === '50' ? 4000 : ROOM);
    const guest = await openSession({ lesson: playground, link: state });
    expect([files(guest), objects(guest)]).toEqual([files(session), objects(session)]);
  });

  it.each([
    ['3', 'lab node remove devops-cluster-worker2'],
    ['10', 'lab node remove devops-cluster-worker9; lab node add'],
    ['2', 'lab node add'],
  ])('of %s nodes is still written against it after: %s', async (preset, command) => {
    const session = await open(preset);
    await runToEnd(session, command);
    expect(presetOf(session.moment().world, FORMATS.at(-1))).toBe(Number(preset));
  });

  it('says so when the frozen copy cannot be downloaded, and works once it can', async () => {
    const session = await open('2');
    const { state } = await share(session);
    const failing = vi.spyOn(FORMATS.at(-1).presets, 'get').mockReturnValue(() => Promise.reject(new TypeError()));
    await expect(share(session)).rejects.toThrow('could not be downloaded. Check your connection');
    await expect(decodeLink(state)).rejects.toThrow('Check your connection and open the link again');
    failing.mockRestore();
    expect((await decodeLink(state)).lesson).toBe('playground');
  });
});

describe('the compressor', () => {
  const compressor = new Compressor(compressPrimer('{"kind":"Pod","at":"2026-01-20T09:00:15Z"}'));
  const piece = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.uuid(),
    fc.date({ noInvalidDate: true }).map((date) => date.toISOString().replace(/\.\d+/, '')),
    fc.stringMatching(/^[0-9a-f]{1,17}$/),
    fc.maxSafeInteger(),
    fc.constantFrom('2026-13-45T99:00:00Z', '007', '\ufeff', '\ud800'),
  );

  it('gives back any JSON', () => {
    const roundTrip = fc.property(fc.array(piece, { maxLength: 30 }), (value) => {
      const text = JSON.stringify(value);
      expect(compressor.expand(compressor.compress(text), Infinity)).toBe(text);
    });
    fc.assert(roundTrip, { seed: 1, numRuns: 150 });
  });

  it('stops a small input that would grow past the limit', () => {
    const bytes = compressor.compress(JSON.stringify(Array(50_000).fill('again')));
    expect(bytes.length).toBeLessThan(100);
    expect(() => compressor.expand(bytes, 10_000)).toThrow(RangeError);
  });
});

describe('a difference', () => {
  const key = fc.constantFrom('a', 'b', 'c', 'd', '0', '', '__proto__');
  const entries = (value) => fc.uniqueArray(fc.tuple(key, value), { selector: ([name]) => name });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, 1, '', null),
      fc.array(tie('value'), { maxLength: 4 }),
      entries(tie('value')).map(Object.fromEntries),
    ),
  }));
  const tablesOf = (rows) => new Map([['table', new Map(rows)]]);

  it('gives back the same rows in the same order', () => {
    const same = fc.property(entries(value), entries(value), (first, second) => {
      const changes = JSON.parse(JSON.stringify(differenceOf(tablesOf(first), tablesOf(second))));
      expect([...withDifference(tablesOf(first), changes).get('table')]).toEqual(second);
    });
    fc.assert(same, { seed: 2, numRuns: 500 });
  });

  it('holds only the field that changed', () => {
    const row = (ready) => tablesOf([['row', { uid: 'same', list: ['same', { name: 'same', ready }, 'same'] }]]);
    expect(JSON.stringify(differenceOf(row(false), row(true)))).toMatch(/^(?!.*same).*"ready",true/);
  });

  it.each([
    ['the same row twice', '[[0,1],[-1,1]]'],
    ['more rows than there are', '[[0,9007199254740991]]'],
    ['the inside of a number', '[[0,[]]]'],
  ])('that takes %s is refused', (_, pieces) => {
    expect(() => withDifference(tablesOf([['row', 1]]), [['table', JSON.parse(pieces)]])).toThrow(/no such|Only an/);
  });
});
