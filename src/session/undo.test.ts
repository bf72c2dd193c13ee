import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { openSession } from './opening';
import { Presenter } from './presenter';
import { runToEnd, skipWait } from './testing';

const [{ lesson: day20 }] = loadLessons('content/day-20');
const [{ lesson: playground }] = loadLessons('content/playground');
const stdout = async (session, command) => (await runToEnd(session, command)).stdout;
const wait = (session, seconds) => session.advance(session.cluster.world.now + seconds * 1000);
const notes = ({ transcript }) =>
  transcript.entries.flatMap(({ chunks }) => chunks.filter(({ stream }) => stream === 'note').map(({ text }) => text));

const ROLL = 'kubectl set image ds/node-info -n agents node-info=busybox:1.37';
const OPEN = 'kubectl create namespace lab; kubectl config set-context --current --namespace=lab';
const CHANGE = 'kubectl label node devops-cluster-worker n=$RANDOM --overwrite';

describe('the timeline', () => {
  const pods = (world) =>
    [...(world.tables.get('objects/Pod')?.values() ?? [])]
      .filter(({ metadata }) => metadata.namespace === 'agents')
      .map(({ metadata, status }) => `${metadata.name} ${status.phase} ${metadata.deletionTimestamp}`)
      .join();
  const pictures = ({ history }, times) => times.map((time) => pods(history.at(time).world));

  async function rolledOut() {
    const session = await openSession({ lesson: day20, step: 'rolling-update' });
    const start = session.cluster.world.now;
    await runToEnd(session, ROLL);
    await skipWait(session);
    await wait(session, 1);
    const times = Array.from(
      { length: 41 },
      (_, i) => start + Math.floor(((session.cluster.world.now - start) * i) / 40),
    );
    const before = pictures(session, times);
    expect(new Set(before).size).toBeGreaterThan(4);
    return { session, times, before };
  }

  it.each([
    ['Resume from here', ({ session, times }) => session.resumeFrom(times[10]), 'undo'],
    ['Prepare', ({ session }) => session.prepare(), 'undo'],
    ['a change of preset', ({ session }) => session.loadPreset('2'), 'undo'],
    ['the presenter’s restart of a step', ({ session }) => new Presenter(session).restartStep(), 'undo'],
    ['Undo', ({ session }) => session.undo(), 'redo'],
  ])('comes back when %s is taken back, and can be resumed from', async (_, leave, back) => {
    const lab = await rolledOut();
    const { session, times, before } = lab;
    await leave(lab);
    await wait(session, 5);
    await session[back]();
    await wait(session, 1);
    expect(pictures(session, times)).toEqual(before);
    await session.resumeFrom(times[30]);
    expect(pods(session.moment().world)).toBe(before[30]);
  });

  it('of a resumed run comes back with Redo', async () => {
    const { session, times, before } = await rolledOut();
    await session.resumeFrom(times[10]);
    await runToEnd(session, 'kubectl delete pods -n agents --all --wait=false');
    await session.advance(times.at(-1));
    const other = pictures(session, times);
    expect(other).not.toEqual(before);
    for (const move of ['undo', 'undo', 'redo', 'redo']) await session[move]();
    expect(pictures(session, times)).toEqual(other);
  });

  it('comes back when the presenter goes back over a rebuilt cluster', async () => {
    const { session, times, before } = await rolledOut();
    const presenter = new Presenter(session);
    await presenter.next();
    await session.prepare();
    await wait(session, 5);
    await presenter.previous();
    expect(pictures(session, times)).toEqual(before);
  });

  it('starts at the moment that Redo reaches if the way there is not known, as after a reload', async () => {
    const { session } = await rolledOut();
    const end = session.cluster.world.now;
    await session.undo();
    const { future } = session.undoStack.recent(10);
    session.undoStack.restore({ past: [], future: future.map((each) => ({ ...each, moment: { ...each.moment } })) });
    await session.redo();
    expect(session.history.start).toBe(end);
  });

  it('shows at each time what the cluster was then, after any series of moves', async () => {
    const move = fc.constantFrom('roll', 'delete', 'get', 'wait', 'undo', 'undo', 'redo', 'resume', 'prepare');
    const property = fc.asyncProperty(fc.array(move, { minLength: 6, maxLength: 12 }), async (moves) => {
      const session = await openSession({ lesson: day20, step: 'rolling-update' });
      for (const [index, each] of moves.entries()) {
        if (each === 'roll') await runToEnd(session, `kubectl set env ds/node-info -n agents N=${index}`);
        else if (each === 'delete') await runToEnd(session, 'kubectl delete pods -n agents --all --wait=false');
        else if (each === 'get') await runToEnd(session, 'kubectl get pods');
        else if (each === 'resume') await session.resumeFrom(session.cluster.world.now - 2500);
        else if (each !== 'wait') await session[each]();
        await wait(session, 4);
      }
      // The bars are in the world, so they tell independently of the history which Pods there were.
      const { world } = session.moment();
      const bars = [...world.tables.get('lifetimes').values()];
      for (let time = session.history.start; time < world.now; time += 333) {
        if (bars.some(({ created, ended }) => [created, ended].some((at) => Math.abs(at - time) < 300))) continue;
        const alive = bars.filter(({ created, ended = Infinity }) => created <= time && time < ended);
        const shown = [...session.history.at(time).world.tables.get('lifetimes').values()].filter(
          ({ ended }) => !ended,
        );
        expect(shown.map(({ name }) => name)).toEqual(alive.map(({ name }) => name));
      }
    });
    await fc.assert(property, { seed: 12, numRuns: 8 });
  });
});

/** Two Pods run the script, since only the first is replayed at once. */
async function running(script) {
  const session = await openSession({ lesson: playground });
  const run = `kubectl run $p --image=busybox:1.36 -- sh -c '${script}'`;
  await runToEnd(session, `${OPEN}; for p in a b; do ${run}; done`);
  await wait(session, 5.5);
  expect(session.cluster.api.list('Pod', { namespace: 'lab' }).map(({ status }) => status.phase)).toEqual([
    'Running',
    'Running',
  ]);
  return session;
}

const COUNTER = 'i=0; while true; do i=$((i+1)); echo $i; sleep 1; done';

describe('Undo of a command that changed nothing in the cluster', () => {
  it.each([
    'kubectl get pods -A -o wide',
    'kubectl describe pod a',
    'kubectl logs a | tail -1',
    'kubectl exec a -- ps',
    'docker exec devops-cluster-worker ls /',
    'kubectl apply -f agent.yaml --dry-run=server',
    'kubectl diff -f agent.yaml',
    'kubectl wait pod/a --for=condition=Ready',
    'kubectl delete pod nope',
    'kubctl get pods 2>/dev/null',
    'X=1; cd /tmp',
  ])('takes only %j out of the terminal and the shell', async (command) => {
    const session = await running(COUNTER);
    await runToEnd(session, 'X=0; sleep 1000 &');
    const before = session.moment();
    await runToEnd(session, command);
    await wait(session, 10);
    const { cluster } = session;
    const after = session.moment();
    const records = ({ world, transcript }) => [
      transcript,
      ...['shell', 'recipe', 'command-marks'].map((name) => world.tables.get(name)),
    ];

    await session.undo();
    expect(session.cluster === cluster).toBe(true);
    expect([cluster.world.now, ...records(session.moment())]).toEqual([after.world.now, ...records(before)]);
    await session.redo();
    expect(records(session.moment())).toEqual(records(after));
    expect(await stdout(session, 'jobs')).toMatch(/Running +sleep 1000/);
  });

  it.each(['kubectl get pods -w', 'kubectl logs -f a', 'kubectl exec -it a -- sh', `trap 'touch x' INT; cat`])(
    'ends %j, which is still running, for good',
    async (command) => {
      const session = await running(COUNTER);
      const { cluster, transcript } = session;
      const before = transcript.entries;
      void session.run(command);
      await wait(session, 3);
      await session.undo();
      await wait(session, 3);
      expect([session.cluster === cluster, transcript.entries]).toEqual([true, before]);
      expect(await stdout(session, 'ls; history | wc -l; kubectl exec a -- pidof sh')).toMatch(/^[^x]*\b3\n1\n$/);
    },
  );

  it.each([
    CHANGE,
    'touch x',
    'sleep 5',
    'sleep 50 &',
    'kill %1',
    'kubectl exec a -- touch /x',
    'kubectl exec a -- killall sleep',
    'docker stop devops-cluster-worker',
  ])('is not what %j gets: the clock goes back', async (command) => {
    const session = await running(COUNTER);
    await runToEnd(session, 'sleep 1000 &');
    const then = session.cluster.world.now;
    await runToEnd(session, command);
    await wait(session, 10);
    await session.undo();
    expect(session.cluster.world.now).toBe(then);
  });
});

describe('Undo of a change', () => {
  const LOOK = 'sleep 7; for p in a b; do kubectl logs $p --tail=9; kubectl exec $p -- ps; done';

  /** What the containers do next, without and with a change that is undone. */
  async function compare(session) {
    const expected = await stdout(session, LOOK);
    await session.undo();
    return [await stdout(session, LOOK), expected];
  }

  it.each([
    ['a counter', COUNTER, 'sleep 3600'],
    ['a plain loop', 'while true; do date; sleep 3 & wait; done', 'sleep 7000'],
    ['two loops', 'while true; do date; sleep 2; done & sleep 0.5; while true; do echo b; sleep 3; done', 'sleep 7000'],
    [
      'a loop that a file ended',
      'until [ -f /go ]; do sleep 1; done; while true; do date; sleep 5; done',
      'sleep 2500; for p in a b; do kubectl exec $p -- touch /go; done; sleep 500',
    ],
    ['a loop of five sleeps', 'while true; do for n in 1 1 1 1; do sleep 1; done; date; sleep 1; done', 'sleep 7001'],
    ['half a line', 'while true; do printf x; sleep 3; echo y; done', 'sleep 10'],
    [
      'a signal from exec',
      'm=old; trap "m=new" USR1; while true; do echo $m; sleep 1; done',
      'for p in a b; do kubectl exec $p -- kill -USR1 1; done; sleep 3',
    ],
    [
      'a killed child',
      'sleep 9; sleep 7777 & sleep 8888 & wait',
      'for p in a b; do kubectl exec $p -- ls; done; sleep 9; for p in a b; do kubectl exec $p -- pkill -f "^sleep 7777"; done',
    ],
  ])('puts back %s exactly, with no note', async (_, script, command) => {
    const session = await running(script);
    expect((await runToEnd(session, command)).exitCode).toBe(0);
    const [restored, expected] = await compare(session);
    expect(restored).toBe(expected);
    expect(notes(session)).toEqual([]);
  });

  it('names a counter that has run too long to repeat', async () => {
    const session = await running(
      's=$(printf %50000s); while true; do i=$((i+1)); echo "$s" >/dev/null; sleep 30; done',
    );
    await runToEnd(session, 'sleep 20000');
    await runToEnd(session, CHANGE);
    await session.undo();
    const note = /^"sh -c s=.*…" in container a of Pod a is not exactly as it was.*counter in it has gone back/;
    expect(notes(session)).toEqual([expect.stringMatching(note)]);
    await wait(session, 60);
    expect(notes(session)).toHaveLength(1);
  });

  it('names a script that comes out differently', async () => {
    const session = await running('sleep 20; seen=$(ps | wc -l); while true; do sleep 5; done');
    await runToEnd(session, 'kubectl exec b -- sleep 30');
    await runToEnd(session, CHANGE);
    await session.undo();
    await wait(session, 6);
    expect(notes(session)).toEqual([expect.stringMatching(/container b of Pod b .* came out differently/)]);
  });

  it('names the background jobs that it cannot bring back, once', async () => {
    const session = await running(COUNTER);
    await runToEnd(session, `sleep 1 & sleep 1000 & kubectl exec a -- sh -c 'sleep 2000 >/dev/null &'; sleep 2`);
    for (let times = 0; times < 2; times++) {
      await runToEnd(session, CHANGE);
      await session.undo();
      expect(notes(session)).toEqual([
        'These background jobs have ended, because the lab cannot restore them: "sleep 1000" on workstation, "sleep 2000 >/dev/null" on a.',
      ]);
    }
  });

  it('names what a hook left running', async () => {
    const session = await openSession({ lesson: playground });
    const lifecycle = { postStart: { exec: { command: ['sh', '-c', 'sleep 500 &'] } } };
    const spec = { containers: [{ name: 'a', image: 'busybox:1.36', command: ['sleep', '9999'], lifecycle }] };
    const pod = JSON.stringify({ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a' }, spec });
    await runToEnd(session, `${OPEN}; echo '${pod}' | kubectl apply -f -; sleep 5`);
    await runToEnd(session, CHANGE);
    await session.undo();
    expect(notes(session)).toEqual([expect.stringContaining('"sleep 500" on a')]);
  });
});
