import { expect, it } from 'vitest';
import { SMALL, WEEK } from '../../e2e/support/small-class';
import { encodeAssignment } from '../classwork/assignment';
import { CommandError } from './errors';
import { launchOf } from './scorm-launch';

const LESSONS = [{ ...SMALL, id: 'other' }, SMALL];
const assignment = encodeAssignment(WEEK);

it.each([
  [{ lesson: 'small' }, { id: 'small', title: 'Small', options: { lesson: 'small' }, lessons: [SMALL] }],
  [
    { lesson: 'small', steps: 'ask..' },
    { id: 'small.ask.end', title: 'Small: Ask to End', options: { lesson: 'small', steps: 'ask..' } },
  ],
  [{ lesson: 'drill-2-48213' }, { options: { lesson: 'drill-2-48213' }, lessons: [] }],
  [{ lesson: 'exam-write-7' }, { options: { lesson: 'exam-write-7' }, lessons: [] }],
  [
    { assignment: `https://a.example/?assignment=${assignment}` },
    { title: 'Week 4', options: { assignment }, lessons: [SMALL] },
  ],
])('%j can be launched', async (wanted, launch) => {
  expect(await launchOf(wanted, LESSONS)).toMatchObject(launch);
});

it.each([
  [{ lesson: 'drill-2' }, 'A drill is like drill-2-48213'],
  [{ lesson: 'small', steps: 'ask..nowhere' }, 'has no step “nowhere”'],
  [{ lesson: 'small', steps: 'end..ask' }, 'end before they begin'],
  [{ lesson: 'small', steps: 'intro' }, 'has no task or quiz'],
  [{ assignment: assignment.slice(0, -3) }, 'cut short'],
  [{ assignment: encodeAssignment({ ...WEEK, parts: [{ lesson: 'mine' }] }) }, 'There is no lesson "mine"'],
])('%j is refused', async (wanted, says) => {
  const refusal = await launchOf(wanted, LESSONS).catch((error) => error);
  expect([refusal instanceof CommandError, refusal.message]).toEqual([true, expect.stringContaining(says)]);
});
