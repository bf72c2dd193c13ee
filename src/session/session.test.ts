import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { Publisher } from './publisher';
import { openSession } from './opening';
import { encodeSave } from './save';
import { runToEnd, skipWait } from './testing';

const [{ lesson }] = loadLessons('content/day-20');
const open = (step?, saved?) => openSession({ lesson, step, saved });
const stdout = async (session, command) => (await runToEnd(session, command)).stdout;
const objects = ({ cluster }) =>
  JSON.stringify(['DaemonSet', 'Pod', 'Node', 'Event', 'ControllerRevision'].map((kind) => cluster.api.list(kind)));
const file = (session, name = 'node-info.yaml') => session.editor.files().find((each) => each.name === name)?.text;
const TOLERATE = `kubectl patch ds node-info -n agents -p '{"spec":{"template":{"spec":{"tolerations":[{"operator":"Exists"}]}}}}'`;

describe('a step', () => {
  it('is prepared for a first visit, with no earlier step passed', async () => {
    const session = await open('toleration');
    expect(session.judge()).toMatchObject({ notReady: undefined, check: { status: 'open' } });
    expect(Object.values(session.course.progress).filter(({ passed }) => passed)).toEqual([]);
  });

  it('that came done with a prepared cluster does not count until the learner does it', async () => {
    const session = await open('toleration');
    session.goToStep('deploy');
    expect(session.judge().check).toMatchObject({ status: 'open', message: expect.stringContaining('does not count') });
    await session.prepare();
    await runToEnd(session, 'kubectl apply -f node-info.yaml');
    await skipWait(session);
    expect(session.judge().check.status).toBe('passed');
  });

  it('tells wrong from still rolling out, and keeps a pass', async () => {
    const session = await open('toleration');
    session.judge();
    await runToEnd(session, 'kubectl taint node devops-cluster-control-plane node-role.kubernetes.io/control-plane-');
    expect(session.judge().check).toMatchObject({
      status: 'wrong',
      message: expect.stringContaining('The taint is gone'),
    });
    await session.undo();
    await runToEnd(session, TOLERATE);
    expect(session.judge().check.status).toBe('waiting');
    await skipWait(session);
    expect(session.judge().check.status).toBe('passed');
    await runToEnd(session, 'kubectl delete ds node-info -n agents');
    expect(session.judge().check.status).toBe('passed');
  });

  it('changes nothing when visited, and a healthy cluster does not pass a repair', async () => {
    const session = await open('rolling-update');
    const before = [objects(session), file(session)];
    session.goToStep('error-pending');
    expect(session.judge()).toMatchObject({ notReady: expect.any(String), check: undefined });
    expect([objects(session), file(session)]).toEqual(before);
  });

  it('can be prepared and unprepared, also across a reload, and the learner’s own files stay', async () => {
    const session = await open('deploy');
    session.writeFile('node-info.yaml', '# mine');
    session.writeFile('notes.txt', 'keep');
    const before = objects(session);
    session.goToStep('error-pending');
    await session.prepare();
    expect(session.judge().notReady).toBeUndefined();
    expect([file(session).includes('cpu: 10\n'), file(session, 'notes.txt')]).toEqual([true, 'keep']);
    const reloaded = await open(undefined, await encodeSave(session.toSave()));
    await reloaded.undo();
    expect([objects(reloaded), file(reloaded)]).toEqual([before, '# mine']);
    expect(reloaded.judge().notReady).toBeDefined();
  });

  it('does not preview a file that a later prediction is about, until the learner edits it', async () => {
    const session = await open('manifest');
    session.attention.showFile('node-info.yaml');
    const preview = () => session.trials.settled(() => new Publisher(session).update({}).state.diagram.preview);
    expect(await preview()).toBeUndefined();
    session.writeFile('node-info.yaml', `${file(session)}# mine\n`);
    expect((await preview()).summary).toContain('Apply would');
  });

  it('hides the reasons until its prediction is answered', async () => {
    const session = await open('deploy');
    expect(session.course.concealed).toBe(true);
    session.course.answer('deploy/1', 0);
    expect(session.course.concealed).toBe(false);
  });
});

describe('undo', () => {
  it('takes back a command but not what was typed since, and redo brings it back', async () => {
    const session = await open('toleration');
    await runToEnd(session, 'X=1; kubectl delete ds node-info -n agents');
    session.writeFile('node-info.yaml', '# typed');
    await session.undo();
    expect([session.cluster.api.list('DaemonSet', { namespace: 'agents' }).length, file(session)]).toEqual([
      1,
      '# typed',
    ]);
    expect(session.transcript.entries).toEqual([]);
    await session.redo();
    expect(await stdout(session, 'echo $X; kubectl get ds -n agents -o name')).toBe('1\n');
  });
});

describe('Resume from here', () => {
  it('brings back the files, variables and progress of that moment, and can be undone', async () => {
    const session = await open('toleration');
    await runToEnd(session, 'X=early; sleep 5');
    const then = session.cluster.world.now - 1000;
    await runToEnd(session, `X=late; echo hi > late.txt; ${TOLERATE}`);
    await skipWait(session);
    session.judge();
    await session.resumeFrom(then + 999);
    expect([file(session, 'late.txt'), session.course.progress.toleration?.passed]).toEqual([undefined, undefined]);
    expect(await stdout(session, 'echo "[$X]"')).toBe('[]\n');
    await session.undo();
    await session.undo();
    expect(session.course.progress.toleration.passed).toBe(true);
    expect(await stdout(session, 'echo $X')).toBe('late\n');
  });
});

describe('whatever the commands', () => {
  const command = fc.oneof(
    fc.constantFrom(
      TOLERATE,
      'kubectl set image ds/node-info -n agents node-info=busybox:1.37',
      'kubectl rollout undo ds/node-info -n agents',
      'kubectl delete pods -n agents --all --wait=false',
      'kubectl taint node devops-cluster-worker a=b:NoExecute',
      'docker stop devops-cluster-worker2',
      'docker start devops-cluster-worker2',
      'N=$((N + 1)); echo $N >> count',
    ),
    fc.integer({ min: 1, max: 45 }).map((seconds) => `sleep ${seconds}`),
  );
  const commands = fc.array(command, { minLength: 1, maxLength: 5 });
  const LOOK = 'echo $N; cat count; kubectl logs -n agents -l app=node-info; date';
  const finish = async (session, rest) => {
    for (const each of rest) await runToEnd(session, each);
    return [await runToEnd(session, LOOK), objects(session)];
  };

  it('save then load, and rewind then the same commands, give the same cluster', async () => {
    const start = await encodeSave((await open('toleration')).toSave());
    const property = fc.asyncProperty(commands, commands, async (first, rest) => {
      const session = await open(undefined, start);
      for (const each of [...first, 'sleep 0.7']) await runToEnd(session, each);
      const [saved, then] = [await encodeSave(session.toSave()), session.cluster.world.now];
      const later = ['sleep 0.1', ...rest];
      const expected = await finish(session, later);
      expect(await finish(await open(undefined, saved), later)).toEqual(expected);
      await session.resumeFrom(then);
      expect(await finish(session, later)).toEqual(expected);
    });
    await fc.assert(property, { seed: 5, numRuns: 12 });
  });
});

describe('a save', () => {
  it.each([
    ['cut short', (saved) => saved.slice(0, 500), 'damaged'],
    [
      'with a changed byte',
      (saved) => saved.replace(/("moment":".{900})./, (_, head) => `${head}${saved.includes(`${head}A`) ? 'B' : 'A'}`),
      'damaged',
    ],
    ['of a later version', (saved) => saved.replace('"version":1', '"version":99'), 'newer version'],
    [
      'of another lesson',
      (saved) => saved.replace('"lesson":"day-20"', '"lesson":"other"'),
      'belongs to the lesson "other"',
    ],
  ])('%s is refused with the reason', async (_, spoil, message) => {
    await expect(open(undefined, spoil(await encodeSave((await open()).toSave())))).rejects.toThrow(message);
  });

  it('wins over the step in the address, and ends a command in flight as Ctrl-C would', async () => {
    const session = await open('deploy');
    void session.run('sleep 100');
    await session.advance(session.cluster.world.now + 1000);
    const reloaded = await open('undo', await encodeSave(session.toSave()));
    expect(objects(reloaded)).toBe(objects(session));
    expect(reloaded.judge()).toMatchObject({ id: 'undo', notReady: expect.any(String) });
    expect(reloaded.transcript.entries.at(-1).exitCode).toBe(130);
  });
});
