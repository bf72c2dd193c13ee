import type { Block, Lesson, Question, Step } from './lesson';
import type { Progress, StepProgress } from './progress';

export type CommandBlock = Extract<Block, { type: 'command' }>;
export type SnippetBlock = Extract<Block, { type: 'snippet' }>;

export function flatten(blocks: readonly Block[]): Block[] {
  return blocks.flatMap((block) => {
    if (block.type === 'list') return flatten(block.items.flat());
    return block.type === 'callout' ? flatten(block.children) : [block];
  });
}

export function commandsIn(blocks: readonly Block[]): CommandBlock[] {
  return flatten(blocks).filter((block) => block.type === 'command');
}

/** All of a step's snippets: in its prose, its hints, its solutions and the text after its task. */
export function snippetsOf({ body, task }: Step): SnippetBlock[] {
  const ofTask = task ? [...task.hints.flat(), ...(task.fileSolution ?? []), ...task.solution, ...task.after] : [];
  return flatten([...body, ...ofTask]).filter((block) => block.type === 'snippet');
}

export function questionsOf(step: Step): Question[] {
  return flatten(step.body).flatMap((block) => (block.type === 'question' ? [block.question] : []));
}

export const optionLetter = (option: number): string => String.fromCharCode(65 + option);

/** Whether there is something to pass: a task or a quiz. */
export function canBePassed(step: Step): boolean {
  return step.task !== undefined || questionsOf(step).some(({ kind }) => kind === 'quiz');
}

/** Whether a step counts towards completion. */
export function isScored(step: Step): boolean {
  return step.scored !== false && canBePassed(step);
}

/** Whether the step is done by pressing a labelled button. Such a step needs no card for its task. */
export function hasButton(step: Step): boolean {
  return commandsIn(step.body).some(({ label }) => label !== undefined);
}

/** Whether the learner may ask for a concealed step's reasons. In a drill they are a hint, and go when the hints do. */
export function offersReasons({ conceal, exam, task }: Step): boolean {
  return conceal === true && !exam && !(task?.repeatable && task.hints.length === 0);
}

/** Giving up opens an exam task's debrief, which holds the solution. */
export function canBeGivenUp({ exam, task }: Step): boolean {
  return exam === true && Boolean(task?.solution.length);
}

export function isGivenUp(step: Step, { reasonsShown, taskPassed }: StepProgress): boolean {
  return canBeGivenUp(step) && reasonsShown === true && !taskPassed;
}

export function progressOf(progress: Progress, stepId: string): StepProgress {
  return (Object.hasOwn(progress, stepId) && progress[stepId]) || {};
}

/** The options chosen so far, in order. */
export function answersTo(question: Question, { answers }: StepProgress): number[] {
  return (answers && Object.hasOwn(answers, question.id) && answers[question.id]) || [];
}

export function hasOpenPrediction(step: Step, progress: StepProgress): boolean {
  return questionsOf(step).some((question) => question.kind === 'predict' && !answersTo(question, progress).length);
}

/** The commands that take a step from its start to its end: those of its prose, its solution, and what follows. */
export function scriptOf(step: Step): Record<'prose' | 'solution' | 'after', Block[]> {
  const inProse = new Set(commandsIn(step.body).map(({ text }) => text));
  const solution = step.task?.solution ?? [];
  const solvedByProse = step.task !== undefined && commandsIn(solution).every(({ text }) => inProse.has(text));
  return {
    prose: solvedByProse ? [] : step.body,
    solution: solvedByProse ? step.body : solution,
    after: step.task?.after ?? [],
  };
}

export function commandsOf(step: Step): CommandBlock[] {
  return commandsIn(Object.values(scriptOf(step)).flat());
}

/** The ids in an address's `step` and `steps`. */
export function stepsNamedBy({ step = '', steps = '' }: { step?: string; steps?: string }): string[] {
  return [step, ...steps.split('..')].filter((id) => id !== '');
}

/** The steps `FIRST..LAST`. Either end may be left out, and one id alone is that step. */
export function stepsInRange({ id: lesson, steps }: Lesson, range: string): Step[] {
  const [first = '', last = first] = range.split('..');
  const indexOf = (id: string, otherwise: number): number => {
    const index = id === '' ? otherwise : steps.findIndex((step) => step.id === id);
    if (index < 0) throw new Error(`The lesson “${lesson}” has no ${id === '' ? 'steps' : `step “${id}”`}.`);
    return index;
  };
  const found = steps.slice(indexOf(first, 0), indexOf(last, steps.length - 1) + 1);
  if (found.length === 0) throw new Error(`The steps “${range}” end before they begin.`);
  return found;
}
