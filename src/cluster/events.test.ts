import { beforeEach, expect, it } from 'vitest';
import { LIMITS } from '../base/limits';
import { TestCluster } from './fixtures';

let lab: TestCluster;
beforeEach(async () => void (lab = await TestCluster.create()));

const record = (message: string, name = 'thing') =>
  lab.cluster.events.record({ kind: 'Pod', namespace: 'lab', name }, 'Warning', 'Trouble', message, {
    component: 'tester',
  });
const stored = () => lab.cluster.api.list('Event', { namespace: 'lab' }).map(({ message, count }) => [message, count]);

it('counts a repeated message', () => {
  for (const message of ['a', 'b', 'a']) record(message);
  expect(stored()).toEqual([
    ['a', 2],
    ['b', 1],
  ]);
});

it('combines from the tenth different message on', () => {
  for (let n = 1; n <= 12; n++) record(`m${n}`);
  expect(stored().slice(8)).toEqual([
    ['m9', 1],
    ['(combined from similar events): m12', 3],
  ]);
});

it('lets 25 through and then one every five minutes, still counting the rest', async () => {
  for (let n = 0; n < 40; n++) record('a');
  expect(stored()).toEqual([['a', 25]]);
  await lab.wait(300);
  record('a');
  expect(stored()).toEqual([['a', 41]]);
});

it('expires an event an hour after its last write, and then leaves no timer', async () => {
  record('a');
  await lab.wait(1800);
  record('a');
  await lab.wait(3500);
  expect(stored()).toEqual([['a', 2]]);
  await lab.wait(200);
  expect([lab.cluster.api.list('Event'), lab.cluster.timers.pending()]).toEqual([[], []]);
});

it('drops the oldest events at the limit', () => {
  for (let n = 0; n <= LIMITS.events; n++) record(`m${n}`, `thing-${n}`);
  expect(lab.cluster.api.list('Event').length).toBeLessThanOrEqual(LIMITS.events);
  expect(lab.events('Trouble')).toContain(`m${LIMITS.events}`);
  expect(lab.events('Trouble')).not.toContain('m0');
});
