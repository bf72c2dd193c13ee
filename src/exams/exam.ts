import { shortHash } from '../base/hash';
import { Random } from '../base/random';
import { nodesOf } from '../drills/baseline';
import { keyOf } from '../drills/fault';
import { SEEDS } from '../drills/id';
import { bullets, heading, inlines, lessonLink, listing, paragraph, runnable } from '../drills/prose';
import type { Block, Lesson, Step } from '../protocol/lesson';
import { guardsOf } from './checks';
import { type ExamId, formatExamId } from './id';
import type { NodeMarks, Problem, ProblemMaker } from './problem';
import { convert } from './problems/convert';
import { everyNode } from './problems/every-node';
import { hostLogs } from './problems/host-logs';
import { onDelete } from './problems/on-delete';
import { onePool } from './problems/one-pool';
import { priority } from './problems/priority';
import { rollback } from './problems/rollback';
import { rollout } from './problems/rollout';
import { taintedPool } from './problems/tainted-pool';
import { write } from './problems/write';
import { drawSetting, type Setting } from './setting';
import { EXAM_TASKS, isExamTask, type TaskName } from './tasks';

const STEP = 'exam';

const MAKERS: Record<TaskName, ProblemMaker> = {
  write,
  'every-node': everyNode,
  'host-logs': hostLogs,
  convert,
  'one-pool': onePool,
  'tainted-pool': taintedPool,
  priority,
  rollout,
  rollback,
  'on-delete': onDelete,
};

export function drawProblem({ task, seed }: ExamId): { setting: Setting; problem: Problem; nextSeed: number } {
  if (!isExamTask(task)) throw new Error(`There is no exam task called “${task}”.`);
  // With the task in it, one seed gives each task names of its own.
  const random = new Random(parseInt(shortHash(formatExamId({ task, seed })), 36));
  const setting = drawSetting(random);
  const problem = MAKERS[task](setting, random);
  return { setting: problem.setting ?? setting, problem, nextSeed: random.below(SEEDS) };
}

function marking({ node, label, taint }: NodeMarks): string[] {
  return [
    ...(label ? [`kubectl label node ${node} ${label}`] : []),
    ...(taint ? [`kubectl taint node ${node} ${taint}`] : []),
  ];
}

function debriefOf({ explanation, solution, pitfalls, proof }: Problem, { task, seed }: ExamId): Block[] {
  const following = EXAM_TASKS[EXAM_TASKS.findIndex((each) => each.task === task) + 1];
  const next = [lessonLink('This task with other details', formatExamId({ task, seed }))];
  if (following)
    next.push(
      ...inlines(' · '),
      lessonLink(`Next task: ${following.title}`, formatExamId({ task: following.task, seed })),
    );
  return [
    heading('Debrief'),
    paragraph(explanation),
    listing(solution),
    heading('Where marks are lost'),
    bullets(pitfalls),
    heading('Check your own work'),
    paragraph('The exam does not tell you that a task is done, so look before you move on.'),
    runnable(proof),
    heading('What next'),
    paragraph(
      'The forecast and the reasons are on again. Select a node in the diagram to see why it has a Pod or not.',
    ),
    { type: 'paragraph', children: next },
  ];
}

/** The same id always gives the same lesson. A task that is not in `EXAM_TASKS` is an error. */
export function createExam(id: ExamId): Lesson {
  const { setting, problem, nextSeed } = drawProblem(id);
  const { context, requirements, goal, file, marks = [], checks, hints, solution, also, wrong } = problem;
  const { title, minutes } = EXAM_TASKS.find(({ task }) => task === id.task)!;
  const step: Step = {
    id: STEP,
    title,
    part: `Aim for ${minutes} minutes`,
    body: [paragraph(context), bullets(requirements)],
    start: { from: 'fresh', files: {}, run: [] },
    needs: [],
    startsWith: [],
    task: {
      goal: inlines(goal),
      checks: [...guardsOf(setting, marks), ...checks],
      hints: hints.map((hint) => [paragraph(hint)]),
      repeatable: true,
      solution: [runnable(solution)],
      after: debriefOf(problem, { task: id.task, seed: nextSeed }),
      wrong,
      also,
    },
    follow: keyOf(setting),
    conceal: true,
    exam: true,
  };
  return {
    format: 1,
    id: formatExamId(id),
    title: `Exam task: ${title}, seed ${id.seed}`,
    summary: goal.replaceAll('`', ''),
    minutes,
    teaches: [title],
    scored: [STEP],
    cluster: { nodes: nodesOf(setting) },
    directory: 'exam',
    files: file === undefined ? {} : { [setting.file]: file },
    // The learner inherits this shell, and its history would show how the task was set.
    setup: [...marks.flatMap(marking), ...problem.setup, 'sleep 300', 'history -c'],
    notes: [],
    steps: [step],
  };
}
