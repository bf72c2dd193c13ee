import { expect, it } from 'vitest';
import { Headless } from './headless';
import { Trials } from './trials';

const present = await Headless.create();
const running = (command: string) => async (copy) =>
  (await (await copy(present.cluster.world.snapshot())).run(command)).stdout;

it('answers from a copy, once for the same inputs, and changes nothing', async () => {
  const trials = new Trials();
  let answers = 0;
  trials.host.answered = () => answers++;
  const ask = () => trials.ask('topic', [1], running('kubectl create namespace tried -o name'));
  expect(ask()).toBeUndefined();
  expect([await trials.settled(ask), ask(), answers]).toEqual([...Array(2).fill({ value: 'namespace/tried\n' }), 1]);
  expect((await present.run('kubectl get namespace tried')).stderr).toContain('NotFound');
});

it('calls off a trial when its inputs change, however long it would run', async () => {
  const trials = new Trials();
  let [pauses, ended] = [0, false];
  const askAnew = () => trials.ask('topic', [2], running('echo new'));
  trials.host.giveWay = () => {
    if (++pauses === 5) askAnew();
  };
  trials.ask('topic', [1], (copy) => running('while sleep 1; do :; done')(copy).finally(() => (ended = true)));
  await expect.poll(() => ended).toBe(true);
  expect([await trials.settled(askAnew), pauses < 50]).toEqual([{ value: 'new\n' }, true]);
});

it('throws what the trial threw', async () => {
  const trials = new Trials();
  const ask = () => trials.ask('topic', [], () => Promise.reject(new Error('broken')));
  await expect(trials.settled(ask)).rejects.toThrow('broken');
});
