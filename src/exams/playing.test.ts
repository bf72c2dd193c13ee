import { describe, expect, it } from 'vitest';
import { createDrill } from '../drills/drill';
import type { Lesson } from '../protocol/lesson';
import { mergeProgress } from '../protocol/progress';
import { Course } from '../session/course';
import { openSession } from '../session/opening';
import { Publisher } from '../session/publisher';
import { remediesFor } from '../session/remedies';
import { encodeSave } from '../session/save';
import { pausedClock, runToEnd, skipWait, verdictOf } from '../session/testing';
import { createExam, drawProblem } from './exam';

const ID = { task: 'tainted-pool', seed: 1 };
const { setting, problem } = drawProblem(ID);

async function begin(saved?: string) {
  const session = await openSession({ lesson: createExam(ID), saved });
  session.judge();
  async function run(...commands: string[]) {
    for (const command of commands) await runToEnd(session, command);
    await skipWait(session);
    return (await verdictOf(session))!.check!;
  }
  return { session, run };
}

describe('an exam task', () => {
  it('has no forecast and no reasons until it is passed', async () => {
    const { session, run } = await begin();
    const publisher = new Publisher(session);
    const clock = pausedClock(session);
    const preview = () => runToEnd(session, `lab preview -f ${setting.file}`);
    session.attention.showFile(setting.file);
    session.writeFile(setting.file, problem.file!.replace(setting.images.current, setting.images.next));

    const { diagram, analysis, shell } = publisher.update(clock).state;
    expect(JSON.stringify(diagram)).not.toMatch(/"(reason|verdict|preview)"/);
    expect([analysis!.advice, shell!.history]).toEqual([[], []]);
    expect(await remediesFor(session, 'cluster', diagram!.daemonSet!.key, [setting.shuffled[0]!])).toEqual([]);
    expect((await preview()).stderr).toContain('hidden');

    await runToEnd(session, problem.solution[0]!);
    expect((await verdictOf(session))!.check!.message).toBe('Right so far. The cluster is still at work.');
    expect((await run()).status).toBe('passed');
    expect(JSON.stringify(publisher.update(clock).state.diagram)).toMatch(/"verdict".*"preview"/);
    expect((await preview()).stderr).toBe('');
  });

  it('cannot be passed after giving up, even after a reload, until it is restarted', async () => {
    const first = await begin();
    first.session.course.showReasons();
    expect(first.session.concealed).toBe(false);

    const { session, run } = await begin(await encodeSave(first.session.toSave()));
    expect(await run(...problem.solution)).toEqual({ status: 'open', message: expect.stringContaining('Restart') });
    expect(session.course.progress.exam.passed).toBeUndefined();

    await session.prepare();
    expect(session.concealed).toBe(true);
    expect((await run()).status).toBe('open');
    expect((await run(...problem.solution)).status).toBe('passed');
    expect(session.course.progress.exam).toMatchObject({ passed: true, solutionShown: true, restarts: 1 });
  });

  it('keeps its hints, and another tab’s pass, when it is restarted before a pass', () => {
    const course = new Course(createExam(ID), { exam: { hintsShown: 2 } });
    course.reopenTask();
    expect(course.progress.exam).toEqual({ hintsShown: 2, restarts: 1 });
    const passed = { exam: { passed: true, taskPassed: true } };
    for (const merged of [mergeProgress(passed, course.progress), mergeProgress(course.progress, passed)])
      expect([merged.exam.passed, merged.exam.taskPassed]).toEqual([true, undefined]);
  });
});

describe('asking for reasons', () => {
  const drill = () => createDrill({ level: 1, seed: 1 });
  const ordinary = () => without(drill(), { repeatable: undefined });
  function without(lesson: Lesson, change: object) {
    Object.assign(lesson.steps[0]!.task!, change);
    return lesson;
  }

  it.each([
    ['an exam task with no solution', without(createExam(ID), { solution: [] }), true],
    ['an exam task with no hints', without(createExam(ID), { hints: [] }), false],
    ['a drill with no hints', without(drill(), { hints: [] }), true],
    ['a drill with no solution', without(drill(), { solution: [] }), false],
    ['a lesson with no hints', without(ordinary(), { hints: [] }), false],
  ])('in %s', (_, lesson, staysConcealed) => {
    const course = new Course(lesson);
    course.showReasons();
    expect(course.concealed).toBe(staysConcealed);
  });
});
