import { describe, expect, it } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { decodeSuspended } from '../embed/suspend-data';
import { openSession } from './opening';
import { encodeSave } from './save';

const [{ lesson }] = loadLessons('content/node-agents');

/** Every one of them was scored. */
const RELEASED = (
  'already-running log-agent patch-file delete-pod ssd-exporter follow-labels host-path host-network fleet-cost drain ' +
  'uncordon new-taint tolerate-both failed-mount on-delete max-surge node-joins no-nodes interview'
).split(' ');
/** What the lesson gave a course platform, before it gained steps, once all of them were passed. */
const SUSPENDED =
  '1||lxqs9g|1dlebzh,1|vwzz65,1|mk3u2i,1|702sb0,1,|15xu5xl,1|njxio4,1,|ewlia5,1,|1xza09w,1|h8p7h3,1,|1da2al5,1,|' +
  'ro4wir,1|dqx3ks,1,|4poc2n,1|1ak2t7o,1|yejppw,1|i9ixyy,1|1p6edp5,1,|11azs7e,1,|lxqs9g,1,,,,,,';

const leftToDo = (progress) => lesson.scored.filter((id) => !progress[id]?.passed);

describe('a learner who finished node-agents before it gained steps', () => {
  it('is scored on the same steps', () => expect(lesson.scored).toEqual(RELEASED));

  it('stays finished on a course platform', () => {
    const { step, progress } = decodeSuspended(lesson, SUSPENDED);
    expect([step, leftToDo(progress)]).toEqual(['interview', []]);
  });

  it('stays finished in a save', async () => {
    const steps = lesson.steps.filter(({ id }) => RELEASED.includes(id));
    const before = await openSession({ lesson: { ...lesson, steps, scored: RELEASED } });
    const progress = Object.fromEntries(RELEASED.map((id) => [id, { passed: true, hintsShown: 0, answers: {} }]));
    before.course.restore({ progress, step: 'interview' });
    const { course } = await openSession({ lesson, saved: await encodeSave(before.toSave()) });
    expect([course.step.id, leftToDo(course.progress)]).toEqual(['interview', []]);
  });
});
