// A lesson as a talk: the steps that are played, and what each press of the clicker shows and does.

import type { Block, Inline, Lesson, Question, Step } from './lesson';
import { commandsIn, commandsOf, flatten, scriptOf, type SnippetBlock } from './steps';

/** What the room reads beside the diagram. */
export interface Card {
  prose?: Block[];
  goal?: Inline[];
  question?: Question;
  answered?: boolean;
  /** The changes to a manifest that are being asked about, or made. */
  changes?: SnippetBlock[];
  /** The step's `focus` file stands beside the card. */
  withFile?: boolean;
}

/** What one press of the clicker does. Unless it is meant for `now`, the cluster settles first. */
export type Beat = { step: Step; card: Card; now?: boolean } & (
  | { type: 'text' }
  | { type: 'ask' | 'reveal'; question: Question }
  /** `solves` marks a command that the prose holds back. */
  | { type: 'run'; command: string; now: boolean; solves: boolean }
);

export type RunBeat = Extract<Beat, { type: 'run' }>;

/** The ids of routes, as the URL option `present` takes them. A plan's id is one too. */
export const OWN_ROUTE = '1';
export const EVERY_STEP = 'all';

/** About what fits on a card at full size. */
const CARD_CHARACTERS = 380;
/** The stage has none of these, so a paragraph that names one in bold is left out. */
const LEARNERS_BUTTON = /^(Run|Copy|Insert|Apply|Prepare|Next|Hint|Show (solution|everything))$/;

export function textOf(content: readonly (Block | Inline)[]): string {
  const textOfPart = (part: Block | Inline): string => {
    if (part.type === 'list') return part.items.map(textOf).join(' ');
    if (part.type === 'table') return [part.header, ...part.rows].flat().map(textOf).join(' ');
    return 'children' in part ? textOf(part.children) : 'text' in part ? part.text : '';
  };
  return content.map(textOfPart).join('');
}

/** Whether a block is more than prose. */
export const isPlayed = ({ type }: Block): boolean => ['command', 'output', 'snippet', 'question'].includes(type);

export const queryOf = (block: Block | undefined): string | undefined =>
  block?.type === 'code' && block.language === 'promql' ? block.text : undefined;

const leadsOn = (block: Block | undefined): boolean => block?.type === 'paragraph' && textOf([block]).endsWith(':');

/** Opens up the lists and callouts that hold more than prose, and drops what is not for the room. */
function forTheRoom(blocks: readonly Block[]): Block[] {
  const namesButton = (block: Block): boolean =>
    block.type === 'paragraph' &&
    block.children.some((inline) => inline.type === 'strong' && LEARNERS_BUTTON.test(textOf([inline])));
  // The terminal shows the real output.
  return blocks
    .flatMap((block) => (flatten([block]).some(isPlayed) ? flatten([block]) : block))
    .filter((block, index, all) => block.type !== 'output' && !(leadsOn(block) && all[index + 1]?.type === 'output'))
    .filter((block) => !namesButton(block));
}

/** Parts a long table by its rows, and a long list by its items. */
function inParts(block: Block): Block[] {
  const count = Math.ceil(textOf([block]).length / CARD_CHARACTERS);
  const shares = <T>(all: T[]): [first: number, share: T[]][] => {
    const size = Math.ceil(all.length / count);
    return all.flatMap((_, index) => (index % size === 0 ? [[index, all.slice(index, index + size)]] : []));
  };
  if (count < 2) return [block];
  if (block.type === 'table') return shares(block.rows).map(([, rows]) => ({ ...block, rows }));
  if (block.type !== 'list') return [block];
  return shares(block.items).map(([first, items]) => ({ ...block, items, start: (block.start ?? 1) + first }));
}

/** A heading, or a paragraph that ends in a colon, stays with what follows it. A query ends its page. */
function pagesOf(prose: Block[]): Block[][] {
  const pages: Block[][] = [];
  for (const block of prose.flatMap(inParts)) {
    const page = pages.at(-1);
    const last = page?.at(-1);
    if (
      page &&
      !queryOf(last) &&
      (leadsOn(last) || last?.type === 'heading' || textOf([...page, block]).length <= CARD_CHARACTERS)
    )
      page.push(block);
    else pages.push([block]);
  }
  return pages;
}

const snippetsIn = (blocks: readonly Block[]): SnippetBlock[] =>
  flatten(blocks).filter((block) => block.type === 'snippet');

/** Where commands change the cluster and not the file, the file may be out of date, so only the change is shown. */
function showsFile(step: Step): boolean {
  const { focus, body, task, conceal } = step;
  if (!focus || conceal || snippetsIn(body).length > 0) return false;
  const isUsed = commandsOf(step).some(({ text }) => text.includes(focus.file));
  return isUsed || (focus.path !== undefined && !task?.fileSolution);
}

/** Turns the blocks of one step into beats, in the order in which they are read. */
class StepBeats {
  readonly beats: Beat[] = [];
  private prose: Block[] = [];
  private asked: Question | undefined;
  private changes: SnippetBlock[] = [];
  /** Until the first command, which needs the terminal. */
  private withFile: boolean;
  private isSolved = false;

  constructor(private readonly step: Step) {
    const { body, task, stage } = step;
    const script = scriptOf(step);
    const solution = script.solution === body ? [] : commandsIn(script.solution);
    const inFile = snippetsIn(body).length > 0 ? [] : snippetsIn(task?.fileSolution ?? []);
    this.withFile = showsFile(step);

    if (solution.length === 0) this.changes = inFile;
    this.read(stage?.before ? [...stage.before, ...flatten(body).filter(isPlayed)] : body);
    if (solution.length > 0) this.setTask(inFile);
    for (const { text, now } of solution) this.run(text, now, true);
    this.reveal();
    this.say();
    this.changes = [];
    this.isSolved = true;
    this.read(stage?.after ? [...commandsIn(script.after), ...stage.after] : script.after);
    this.say(this.beats.length === 0);
  }

  private read(blocks: readonly Block[]): void {
    forTheRoom(blocks).forEach((block, index, all) => {
      if (block.type === 'command') this.run(block.text, block.now, false);
      else if (block.type === 'question') this.ask(block.question, all.slice(index + 1));
      else if (block.type !== 'snippet') this.prose.push(block);
      else if (!this.changes.includes(block)) this.changes = [...this.changes, block];
    });
  }

  /** With `always`, there is a beat even if there is no prose. */
  private say(always = false): void {
    const { step, withFile } = this;
    const pages = pagesOf(this.prose.splice(0));
    // Prose between commands may describe what is still under way.
    const now = this.beats.length > 0 && !this.isSolved;
    for (const prose of pages) this.beats.push({ step, type: 'text', now, card: { prose, withFile } });
    if (always && pages.length === 0)
      this.beats.push({ step, type: 'text', card: { goal: step.task?.goal, withFile } });
  }

  private ask(question: Question, following: Block[]): void {
    this.reveal();
    this.say();
    const end = following.findIndex(({ type }) => type === 'command' || type === 'question');
    if (question.kind === 'predict')
      this.changes = [...this.changes, ...snippetsIn(end < 0 ? following : following.slice(0, end))];
    const { step, changes, withFile } = this;
    this.beats.push({ step, type: 'ask', question, card: { question, changes, withFile } });
    this.asked = question;
    if (question.kind === 'quiz') this.reveal();
  }

  /** The room gets the answer while it watches it come true. */
  private reveal(): void {
    const { step, asked: question, changes, withFile } = this;
    if (question)
      this.beats.push({
        step,
        type: 'reveal',
        question,
        now: true,
        card: { question, answered: true, changes, withFile },
      });
    this.asked = undefined;
  }

  /** The room gets to think about a task before its solution runs, unless that solution answers a prediction. */
  private setTask(inFile: SnippetBlock[]): void {
    if (this.beats.at(-1)?.type === 'run') this.reveal();
    if (this.asked) this.prose = [];
    else {
      const { step, changes, withFile } = this;
      this.say();
      this.beats.push({ step, type: 'text', card: { goal: step.task?.goal, changes, withFile } });
    }
    this.changes = [...this.changes, ...inFile];
  }

  private run(command: string, now: boolean | undefined, solves: boolean): void {
    const { step, asked, changes, beats } = this;
    const leadIn = leadsOn(this.prose.at(-1)) ? this.prose.slice(-1) : undefined;
    // A question stays up while the commands that answer it run. A step is seen before its first command changes it.
    if (asked) this.prose = [];
    else if (leadIn && beats.length > 0) this.prose.pop();
    this.say(beats.length === 0);
    this.withFile = false;

    const before = beats.at(-1)!.card;
    let card: Card = { prose: leadIn, goal: leadIn ? undefined : step.task?.goal, changes };
    if (asked) card = { question: asked, changes };
    else if (!leadIn && (before.answered || !step.task)) card = { ...before, withFile: false };
    beats.push({ step, type: 'run', command, now: now === true, solves, card });
  }
}

export function beatsOfStep(step: Step): Beat[] {
  return new StepBeats(step).beats;
}

/** The ids of the steps that a route plays. One that is not known stands for the lesson's own. */
export function stepsOnRoute({ steps, route, plans }: Lesson, routeId?: string): string[] {
  const planned = plans?.find(({ id }) => id === routeId)?.parts.flatMap(({ present = [] }) => present);
  const chosen = routeId === EVERY_STEP ? undefined : (planned ?? route);
  return steps.map(({ id }) => id).filter((id) => chosen?.includes(id) ?? true);
}

/** The presenter's way through a lesson. */
export function beatsOf(lesson: Lesson, stepIds = stepsOnRoute(lesson)): Beat[] {
  return lesson.steps.filter(({ id }) => stepIds.includes(id)).flatMap(beatsOfStep);
}
