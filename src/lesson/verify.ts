import { SCRAPE_INTERVAL } from '../monitoring/samples';
import type { Block, CheckData, Lesson, Step, Task } from '../protocol/lesson';
import { flatten, scriptOf, snippetsOf, type CommandBlock } from '../protocol/steps';
import { resolvePath } from '../sh/files';
import type { Outcome } from '../workstation/headless';
import { firstFailure, firstFailureOnceTried } from './checks';
import { Player, StartingStates } from './player';
import { quoteMatches } from './quoted-output';
import { correctQuote } from './quoted-query';
import { changeBySnippet } from './snippets';

/** A block of a step's prose, or a path in its settings. */
type Subject = Block | PropertyKey[];

export interface Verification {
  problems: { step: string; message: string; at?: Subject }[];
  /** Solutions, other routes and wrong answers that were played. */
  routes: number;
}

type Report = (message: string, at: Subject) => void;

const firstLine = (command: string): string => command.trim().split('\n')[0] ?? '';

const printedBy = ({ stdout, stderr }: Outcome, quote: string): boolean =>
  [stderr + stdout, stdout + stderr].some((printed) => quoteMatches(quote, printed));

/** Plays a step's commands and queries in stages, and compares each quoted output with what came before it. */
class Reading {
  private last: (Outcome & { block: CommandBlock; quoted: boolean }) | undefined;
  /** The latest query, if no command has run since. */
  private query: { text: string; works: boolean } | undefined;

  constructor(
    private readonly player: Player,
    private readonly report: Report,
  ) {}

  async play(blocks: Block[]): Promise<void> {
    for (const block of flatten(blocks)) {
      if (block.type === 'output') await this.compare(block);
      this.evaluateQueries([block]);
      if (block.type !== 'command') continue;
      this.close();
      this.query = undefined;
      this.last = { block, quoted: false, ...(await this.player.run(block.text, block.now)) };
    }
  }

  /** A command may fail only where the lesson shows that it does. */
  close(): void {
    const { last } = this;
    if (last && last.exitCode !== 0 && last.stderr && !last.quoted)
      this.report(
        `\`${firstLine(last.block.text)}\` fails, and no output block quotes it: ${last.stderr.trim()}`,
        last.block,
      );
  }

  evaluateQueries(blocks: Block[]): void {
    for (const block of flatten(blocks)) {
      if (block.type !== 'code' || block.language !== 'promql') continue;
      this.query = { text: block.text, works: false };
      try {
        this.player.scene.prometheus.query(block.text);
        this.query.works = true;
      } catch (error) {
        this.report(`the query \`${firstLine(block.text)}\` fails: ${(error as Error).message}`, block);
      }
    }
  }

  private async compare(quote: Extract<Block, { type: 'output' }>): Promise<void> {
    const { last, query } = this;
    // A query may also stand between a command and its output.
    if (query && !(last && printedBy(last, quote.text))) {
      const result = query.works && (await correctQuote(query.text, quote.text, this.player.scene));
      if (result)
        this.report(`the quoted output of \`${firstLine(query.text)}\` differs from its result:\n${result}`, quote);
      return;
    }
    if (!last) return this.report('an output block has no command before it', quote);
    const { block, stdout, stderr } = last;
    last.quoted = true;
    if (!printedBy(last, quote.text))
      this.report(
        `the quoted output of \`${firstLine(block.text)}\` differs from what it prints:\n${stderr}${stdout}`,
        quote,
      );
  }
}

/**
 * Waits until the task passes or fails, and gives the reason if it fails. Passing for a moment counts, as it does in
 * the lab.
 */
async function outcomeOf({ needs, task }: Step, player: Player): Promise<string | undefined> {
  const checks = [...needs, ...(task?.checks ?? [])];
  const { scene } = player;
  if (await player.settleUntilHeld(checks)) return undefined;
  if (firstFailure(checks, scene)?.waiting) await scene.cluster.advance(SCRAPE_INTERVAL);
  return (await firstFailureOnceTried(checks, scene))?.message;
}

/** Plays a `fileSolution` as a learner would, by pressing each Insert and Run. */
async function verifyFileSolution(step: Step, blocks: Block[], player: Player, report: Report): Promise<void> {
  const reading = new Reading(player, report);
  const { fs, directory } = player.scene;
  for (const block of flatten(blocks)) {
    await reading.play([block]);
    if (block.type !== 'snippet') continue;
    const change = changeBySnippet(player.scene, block, step.follow);
    if ('refusal' in change) return report(`the snippet cannot be inserted: ${change.refusal}`, block);
    fs.write(resolvePath(directory, block.file), change.text);
  }
  reading.close();
  const refusal = await outcomeOf(step, player);
  if (refusal) report(`the check fails after the fileSolution: ${refusal}`, ['task', 'fileSolution']);
}

/**
 * Checks that each snippet fits its file. A `fileSolution`'s are checked when it is played, since it may create the
 * file.
 */
function verifySnippets(step: Step, { scene }: Player, report: Report): void {
  const played = flatten(step.task?.fileSolution ?? []);
  for (const snippet of snippetsOf(step).filter((block) => !played.includes(block))) {
    const change = changeBySnippet(scene, snippet, step.follow);
    if ('refusal' in change) report(`the snippet cannot be inserted at the step's start: ${change.refusal}`, snippet);
  }
}

/** Plays a task's other routes and wrong answers, each from the step's start. */
async function verifyRoutes(step: Step, task: Task, start: () => Promise<Player>, report: Report): Promise<void> {
  if (task.fileSolution) await verifyFileSolution(step, task.fileSolution, await start(), report);
  const attempt = async (commands: string): Promise<string | undefined> => {
    const player = await start();
    await player.run(commands);
    return outcomeOf(step, player);
  };
  for (const [index, route] of task.also.entries()) {
    const refusal = await attempt(route);
    if (refusal) report(`the route \`${firstLine(route)}\` is refused: ${refusal}`, ['task', 'also', index]);
  }
  for (const [index, { run, says }] of task.wrong.entries()) {
    const at = ['task', 'wrong', index];
    const refusal = await attempt(run);
    if (!refusal) report(`the wrong answer \`${firstLine(run)}\` is accepted`, at);
    else if (!refusal.includes(says))
      report(`the wrong answer \`${firstLine(run)}\` should get "${says}", and gets: ${refusal}`, at);
  }
}

async function verifyStep(step: Step, start: () => Promise<Player>, report: Report): Promise<void> {
  const player = await start();
  const failing = (checks: CheckData[]): number => checks.findIndex((check) => firstFailure([check], player.scene));
  for (const field of ['needs', 'startsWith'] as const) {
    const unready = firstFailure(step[field], player.scene);
    if (unready)
      report(`its own starting state is not ready for it: ${unready.message}`, [field, failing(step[field])]);
  }
  verifySnippets(step, player, report);

  const { task } = step;
  const { prose, solution, after } = scriptOf(step);
  const reading = new Reading(player, report);
  await reading.play(prose);
  if (!task) return reading.close();
  if (!(await firstFailureOnceTried(task.checks, player.scene)))
    report('the check passes before the solution', ['task', 'checks']);
  await reading.play(solution);
  const refusal = await outcomeOf(step, player);
  if (refusal) report(`the check fails after the solution: ${refusal}`, ['task', 'checks', failing(task.checks)]);
  await reading.play(after);
  reading.evaluateQueries(task.hints.flat());
  reading.close();
  await verifyRoutes(step, task, start, report);
}

/** Plays every step from its starting state, and reports each claim of the lesson that does not hold. */
export async function verifyLesson(lesson: Lesson, states = new StartingStates(lesson)): Promise<Verification> {
  const verification: Verification = { problems: [], routes: 0 };
  for (const step of lesson.steps) {
    const start = async (): Promise<Player> => Player.restore(lesson, await states.of(step));
    await verifyStep(step, start, (message, at) => verification.problems.push({ step: step.id, message, at }));
    const { task } = step;
    if (task) verification.routes += (task.fileSolution ? 2 : 1) + task.also.length + task.wrong.length;
  }
  return verification;
}
