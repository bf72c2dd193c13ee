// One measurement of the engine, through the session that the worker runs: cases.ts NAME SIZE

import { loadLessons } from '../../src/cli/lessons';
import { plainLayout } from '../../src/cluster/bootstrap/presets';
import { Publisher } from '../../src/session/publisher';
import { openSession } from '../../src/session/opening';
import type { Session } from '../../src/session/session';
import { runToEnd, skipWait } from '../../src/session/testing';
import { timed } from './figures';

export interface Cost {
  time: number;
  heap: number;
}

const DAY_OF_COMMANDS = [
  'kubectl get pods -A -o wide',
  'kubectl set image ds/agent -n agents agent=busybox:1.37',
  'kubectl describe ds agent -n agents',
  'kubectl logs -n agents -l app=agent',
  'kubectl rollout undo ds/agent -n agents',
  'kubectl get events -A',
  'kubectl delete pod -n agents -l app=agent',
  'kubectl label node devops-cluster-worker n=$RANDOM --overwrite',
];

/** Sessions stay here, so that measuring the heap does not collect them. */
const alive: Session[] = [];

function heap(): number {
  globalThis.gc!();
  return process.memoryUsage().heapUsed;
}

/** The playground's agent, which logs every 30 seconds, running on this many nodes. */
async function withAgent(nodes: number): Promise<Session> {
  const { lesson } = loadLessons('content/playground')[0]!;
  const session = await openSession({ lesson: { ...lesson, cluster: { nodes: plainLayout(nodes - 1) as never } } });
  alive.push(session);
  await runToEnd(session, 'kubectl apply -f agent.yaml');
  await skipWait(session);
  return session;
}

const CASES: Record<string, (nodes: number) => Promise<Cost>> = {
  async rollout(nodes) {
    const before = heap();
    const session = await withAgent(nodes);
    await runToEnd(
      session,
      `kubectl patch ds agent -n agents -p '{"spec":{"updateStrategy":{"rollingUpdate":{"maxUnavailable":"10%"}}}}'`,
    );
    const time = await timed(async () => {
      const rollout =
        'kubectl set image ds/agent -n agents agent=busybox:1.37 && kubectl rollout status ds/agent -n agents';
      if ((await runToEnd(session, rollout)).exitCode !== 0) throw new Error('The rollout failed.');
    });
    return { time, heap: heap() - before };
  },

  async hour(nodes) {
    const session = await withAgent(nodes);
    return { time: await timed(() => session.advance(session.cluster.world.now + 3_600_000)), heap: heap() };
  },

  async day(commands) {
    const session = await withAgent(3);
    const publisher = new Publisher(session);
    const start = session.cluster.world.now;
    const time = await timed(async () => {
      for (let count = 1; count <= commands; count++) {
        await runToEnd(session, DAY_OF_COMMANDS[count % DAY_OF_COMMANDS.length]!);
        await session.advance(start + (count * 86_400_000) / 2000);
        publisher.update({ now: session.cluster.world.now, pace: 'auto', speed: 1, underWay: false, blocked: false });
      }
    });
    return { time, heap: heap() };
  },
};

const [name = '', size] = process.argv.slice(2);
console.log(JSON.stringify(await CASES[name]!(Number(size))));
