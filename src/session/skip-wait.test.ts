import { describe, expect, it } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { openSession } from './opening';
import { endOfWait } from './skip-wait';

const [{ lesson }] = loadLessons('content/playground');
const HOUR = 3_600_000;

/** Skips as the worker does, for an hour at most. A slow background loop keeps the clock moving in small steps. */
async function skipped(command) {
  const session = await openSession({ lesson });
  const { world } = session.cluster;
  const start = world.now;
  session.writeFile('pause.sh', 'sleep 200');
  void session.run('while sleep 5; do :; done &');
  void session.run(command);
  await session.finishQuickCommands();
  await session.advance(start + HOUR, endOfWait(session));
  return { seconds: (world.now - start) / 1000, running: session.terminal.commandLine !== undefined };
}

describe('Skip wait', () => {
  it.each([
    'sleep 200',
    'sh pause.sh',
    'for i in 1 2; do kubectl get nodes; sleep 100; done',
    'timeout 200 kubectl get pods -w',
    'kubectl get pods -w --request-timeout=200s',
    'kubectl wait --for=condition=Missing node --all --timeout=200s',
  ])('runs to the end of the timer in `%s`', async (command) => {
    const { seconds, running } = await skipped(command);
    expect(running).toBe(false);
    expect(seconds).toBeCloseTo(200, -1);
  });

  it.each([
    'kubectl get pods -w',
    'kubectl get pods -w -l app=sleep',
    'sleep 1; kubectl get pods -w',
    'watch kubectl get pods',
    'sleep infinity',
    'kubectl logs -f -n kube-system ds/kube-proxy',
  ])('follows `%s`, which never ends, for about a minute', async (command) => {
    const { seconds, running } = await skipped(command);
    expect(running).toBe(true);
    expect(seconds).toBeGreaterThan(60);
    expect(seconds).toBeLessThan(70);
  });
});
