import { describe, expect, it } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { StartingStates } from '../lesson/player';
import { beatsOf } from '../protocol/presenter';
import { Presenter } from './presenter';
import { Publisher } from './publisher';
import { openSession, saveOf } from './opening';
import { PartCache } from './part-cache';
import { encodeParts } from './save-parts';
import { Session } from './session';
import { runToEnd, skipWait } from './testing';

const [{ lesson }] = loadLessons('content/day-20');
const beats = beatsOf(lesson);

const UNTAINT = 'kubectl taint node devops-cluster-control-plane node-role.kubernetes.io/control-plane-';
const LABEL = 'kubectl label node devops-cluster-worker agents/role=edge';

function present(session, route?) {
  const presenter = new Presenter(session, route);
  const shown = () => beatsOf(session.lesson, presenter.state().steps)[presenter.position - 1];
  async function next() {
    if (presenter.state().restsFirst) await skipWait(session);
    await presenter.next();
    await session.advance(Infinity, () => !session.terminal.commandLine);
  }
  async function until(type) {
    do await next();
    while (shown().type !== type);
  }
  const isOffRoute = () => session.trials.settled(() => presenter.state().offRoute);
  return { session, presenter, next, until, shown, isOffRoute };
}

// Playing the lesson up to a step is most of what opening it costs.
const startingStates = new StartingStates(lesson);

async function start(step = lesson.steps[0].id, route?) {
  const session = Object.assign(new Session({ lesson }), { startingStates });
  session.goToStep(step);
  await session.openStep();
  return present(session, route);
}

const placement = ({ cluster }) =>
  cluster.api
    .list('Pod', { namespace: 'agents' })
    .map(({ spec }) => `${spec.nodeName} ${spec.containers[0].image}`)
    .sort();

const wasRebuilt = ({ transcript }) => JSON.stringify(transcript.entries).includes('as this step expects');

describe('the route', () => {
  it.each([
    ['nothing', ':'],
    ['a change of directory', 'cd /'],
    ['deleting the DaemonSet', 'kubectl delete ds node-info -n agents'],
    ['running ahead', 'kubectl create namespace agents; kubectl apply -f node-info.yaml'],
  ])('comes to the same end with %s typed in between', async (_, detour) => {
    const { session, presenter, next } = await start();
    const expected = (
      await Promise.all(
        [...new Set(beats.map(({ step }) => step))].map((step) => session.startingStates.exitCodesOf(step)),
      )
    ).flat();
    const exitCodes = [];
    while (presenter.position < beats.length) {
      if (presenter.position % 4 === 1) await runToEnd(session, detour);
      await next();
      if (beats[presenter.position - 1].type === 'run') exitCodes.push(session.transcript.entries.at(-1).exitCode);
    }
    await skipWait(session);
    expect(exitCodes).toEqual(expected);
    expect(wasRebuilt(session)).toBe(detour !== ':');
    expect(placement(session)).toEqual(
      ['control-plane', 'worker', 'worker2'].map((node) => `devops-cluster-${node} busybox:1.36`),
    );
  });

  it('goes back past where it was started', async () => {
    const { session, presenter } = await start('label-node');
    expect(placement(session)).toEqual([]);
    while (beats[presenter.position].step.id !== 'toleration' || beats[presenter.position].type !== 'ask')
      await presenter.previous();
    await skipWait(session);
    expect(placement(session)).toHaveLength(2);
  });

  it('hides the reasons while a question is up, and shows them once a command runs', async () => {
    const { session, presenter, next } = await start('deploy');
    const publisher = new Publisher(session);
    publisher.showPresenter(presenter);
    await next();
    expect(publisher.update({}).state.diagram.concealed).toBe(true);
    await next();
    expect(publisher.update({}).state.diagram.concealed).toBe(false);
  });

  it.each([
    ['that it leaves out', 'logs', undefined, 'toleration'],
    ['past its end', 'error-toleration', undefined, 'error-terminating'],
    ['of a plan', 'skipped-node', 'class', 'node-selector'],
    ['among every step', 'skipped-node', 'all', 'logs'],
  ])('starts at a step %s', async (_, step, route, following) => {
    const { shown, next } = await start(step, route);
    expect(shown().step.id).toBe(step);
    while (shown().step.id === step) await next();
    expect(shown().step.id).toBe(following);
  });

  it('follows a move to another step', async () => {
    const { session, shown } = await start('deploy');
    session.goToStep('recap');
    expect(shown()).toMatchObject({ type: 'ask', step: { id: 'recap' } });
  });
});

describe('a detour', () => {
  it('is put right before a question that it would contradict', async () => {
    const { session, until } = await start('skipped-node');
    await until('run');
    await until('run');
    await runToEnd(session, UNTAINT);
    await until('ask');
    expect(placement(session)).toHaveLength(2);
  });

  it.each([
    ['node-selector', 'ask', LABEL, 0],
    ['node-selector', 'run', LABEL, 0],
    ['deploy', 'ask', UNTAINT, 2],
    ['deploy', 'ask', "sed -i 's/^      containers:/      tolerations: [{operator: Exists}]\\n&/' node-info.yaml", 2],
    ['toleration', 'ask', 'lab node add', 3],
    [
      'toleration',
      'ask',
      `kubectl patch ds node-info -n agents -p '{"spec":{"updateStrategy":{"type":"OnDelete"}}}'`,
      3,
    ],
  ])('in %s, at %s, takes the question down until the next press: %s', async (step, type, detour, pods) => {
    const { session, until, isOffRoute } = await start(step);
    await until(type);
    expect(await isOffRoute()).toBe(false);
    await runToEnd(session, detour);
    expect(await isOffRoute()).toBe(true);
    await until('reveal');
    expect(await isOffRoute()).toBe(false);
    await skipWait(session);
    expect(placement(session)).toHaveLength(pods);
  });

  it('takes an answer down, and Undo brings it back', async () => {
    const { session, until, isOffRoute } = await start('node-selector');
    await until('reveal');
    await runToEnd(session, LABEL);
    expect(await isOffRoute()).toBe(true);
    await session.undo();
    expect(await isOffRoute()).toBe(false);
  });

  it.each([
    'kubectl label node devops-cluster-worker harmless=yes',
    'kubectl create namespace mine; kubectl create configmap mine -n mine',
    'kubectl apply -f node-info.yaml',
  ])('stays if it contradicts nothing: %s', async (detour) => {
    const { session, until, isOffRoute } = await start('deploy');
    await until('ask');
    await runToEnd(session, detour);
    expect(await isOffRoute()).toBe(false);
    await until('text');
    expect(wasRebuilt(session)).toBe(false);
  });

  it('may be no more than talking for so long that a command would not time out', async () => {
    const { session, until } = await start('rolling-update');
    await until('run');
    await session.advance(session.cluster.world.now + 60_000);
    await until('reveal');
    expect(JSON.stringify(session.transcript.entries.at(-1))).toContain('timed out');
  });

  it('from before the talk does not cost the first card', async () => {
    const session = await openSession({ lesson, step: 'skipped-node' });
    await runToEnd(session, UNTAINT);
    const { presenter, next, isOffRoute } = present(session);
    const { position } = presenter;
    expect(await isOffRoute()).toBe(true);
    await next();
    expect([presenter.position, await isOffRoute(), placement(session).length]).toEqual([position, false, 2]);
  });
});

it('a reload in mid-step goes on from the same beat, on the same route and cluster', async () => {
  const before = await start('toleration', 'all');
  await before.until('run');
  const saved = await encodeParts(saveOf(before.session, false), new PartCache());
  const { session, presenter, until, isOffRoute } = present(await openSession({ lesson, saved, step: 'toleration' }));
  expect([presenter.position, await isOffRoute()]).toEqual([before.presenter.position, false]);
  await until('text');
  expect([placement(session).length, wasRebuilt(session)]).toEqual([3, false]);
});
