import { expect, it, onTestFinished, vi } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { openSession } from '../session/opening';
import { Pacer } from './pacer';

it('a quick command ends in a pause, however slow the machine', async () => {
  const session = await openSession({ lesson: loadLessons('content/playground')[0].lesson });
  let wall = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (wall += 15));
  onTestFinished(() => clock.mockRestore());
  const pacer = new Pacer(session);
  pacer.pace = 'paused';
  const start = session.cluster.world.now;
  void session.run('for n in $(seq 20); do kubectl get nodes; done');
  await pacer.finishQuickCommands();
  expect(session.terminal.commandLine).toBeDefined();
  while (pacer.delay() === 0) await pacer.catchUp();
  expect([session.transcript.entries.at(-1).exitCode, session.cluster.world.now - start]).toEqual([0, 2000]);
});
