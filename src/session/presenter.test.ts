import { describe, expect, it } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { beatsOf } from '../protocol/presenter';
import { Presenter } from './presenter';
import { Publisher } from './publisher';
import { openSession } from './opening';
import { runToEnd, skipWait } from './testing';

const [{ lesson }] = loadLessons('content/day-20');
const beats = beatsOf(lesson);

async function start(step?) {
  const session = await openSession({ lesson, step });
  const presenter = new Presenter(session);
  async function next() {
    if (!beats[presenter.position].now) await skipWait(session);
    await presenter.next();
    await session.advance(Infinity, () => !session.terminal.commandLine);
  }
  return { session, presenter, next };
}

const placement = ({ cluster }) =>
  cluster.api
    .list('Pod', { namespace: 'agents' })
    .map(({ spec }) => `${spec.nodeName} ${spec.containers[0].image}`)
    .sort();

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
    expect(exitCodes.filter((code, index) => code !== 0 && expected[index] === 0)).toEqual([]);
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
});
