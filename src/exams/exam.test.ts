import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { checkSchema } from '../lesson/check-schema';
import { createExam } from './exam';
import { formatExamId, parseExamId } from './id';
import { EXAM_TASKS } from './tasks';

const idsOf = (task: string, count: number) => Array.from({ length: count }, (_, seed) => ({ task, seed }));
const ids = EXAM_TASKS.flatMap(({ task }) => idsOf(task, 5));

describe('an id', () => {
  it('reads back as it was written', () => {
    for (const id of ids) expect(parseExamId(formatExamId(id))).toEqual(id);
  });

  it.each([
    'exam',
    'exam-write',
    'exam-1',
    'exam--1',
    'exam-write--1',
    'exam-Write-1',
    'exam-write-07',
    'exam-write-123456789',
  ])('is not %s', (text) => expect(parseExamId(text)).toBeUndefined());

  it.each(['nothing', 'constructor'])('with the task %s gives no lesson', (task) =>
    expect(() => createExam({ task, seed: 1 })).toThrow('no exam task'),
  );
});

describe('a seed that is out there', () => {
  /** Everything but the prose, of which only the names and numbers count. */
  function substanceOf(id: (typeof ids)[number]) {
    const { cluster, files, setup, steps } = createExam(id);
    const details = JSON.stringify(steps[0]!.body).match(/(?<="code","text":")[^"]+|\d+/g);
    return { cluster, files, setup, details };
  }

  it('sets the same task as ever', () => {
    const hashOf = (task: string) =>
      createHash('sha256')
        .update(JSON.stringify(idsOf(task, 100).map(substanceOf)))
        .digest('hex')
        .slice(0, 12);
    expect(Object.fromEntries(EXAM_TASKS.map(({ task }) => [task, hashOf(task)]))).toEqual({
      convert: 'a71b328f6529',
      'every-node': 'a83a9b10ecc8',
      'host-logs': '289d0aa3ae28',
      'on-delete': '99b005f204d4',
      'one-pool': '5e27bf8c3d46',
      priority: '66c3cce0b7c2',
      rollback: 'a669d6cc3c51',
      rollout: '864d90df0f65',
      'tainted-pool': '80f503f4925e',
      write: '2ce22e12839c',
    });
  });

  it.each(EXAM_TASKS)('seldom sets $task as another seed does', ({ task }) =>
    expect(new Set(idsOf(task, 50).map((id) => JSON.stringify(substanceOf(id)))).size).toBeGreaterThan(40),
  );
});

describe('every task', () => {
  it('names the DaemonSet that the diagram shows, and the file that the editor does', () => {
    for (const { steps, files } of ids.map(createExam))
      for (const name of [...steps[0]!.follow!.split('/'), ...Object.keys(files)])
        expect(JSON.stringify(steps[0]!.body)).toContain(`"${name}"`);
  });

  it('has checks that the check language accepts, each with a message of its own', () => {
    for (const check of ids.flatMap((id) => createExam(id).steps[0]!.task!.checks)) {
      expect(checkSchema.parse(check)).toEqual(check);
      // The lab's own message would give the reason away.
      expect(check.else).toEqual(expect.any(String));
    }
  });
});
