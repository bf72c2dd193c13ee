import { shellWord } from '../base/shell-word';
import type { NodeSpec } from '../cluster/nodes/machine/state';
import type { WorldSnapshot } from '../cluster/world';
import { labHost } from '../import/host';
import type { CheckData, Lesson, Step } from '../protocol/lesson';
import { commandsOf } from '../protocol/steps';
import { resolvePath } from '../sh/files';
import { Headless, type Outcome } from '../workstation/headless';
import type { Workstation } from '../workstation/workstation';
import { firstFailure, firstFailureOnceTried } from './checks';
import { noteCommand, noteExit, noteFile } from './recipe';
import { type RanCommand, type Scene, sceneOf } from './scene';

export function directoryOf(lesson: Lesson, { home }: Workstation): string {
  return resolvePath(home, lesson.directory || '.');
}

/** Plays a lesson's commands with nobody watching. */
export class Player {
  readonly scene: Scene;

  constructor(
    lesson: Lesson,
    private readonly headless: Headless,
    private readonly commands: RanCommand[] = [],
  ) {
    this.scene = sceneOf(headless, directoryOf(lesson, headless.workstation), this.commands);
  }

  /** The lesson's cluster, files and setup, before any step. A `world` that is given gets only the lesson's directory. */
  static async fresh(lesson: Lesson, world?: WorldSnapshot): Promise<Player> {
    const { preset, nodes } = lesson.cluster;
    const spec = { preset, nodes: nodes as NodeSpec[] | undefined };
    const player = new Player(
      lesson,
      await (world ? Headless.restore(world, labHost()) : Headless.create(spec, labHost())),
    );
    const { fs, directory } = player.scene;
    fs.makeDirectory(directory, { parents: true });
    if (!world) await player.settle();
    await player.headless.run(`cd ${shellWord(directory)}`);
    if (!world) await player.arrange(lesson.files, lesson.setup);
    return player;
  }

  static async restore(lesson: Lesson, snapshot: WorldSnapshot, commands: readonly RanCommand[] = []): Promise<Player> {
    return new Player(lesson, await Headless.restore(snapshot, labHost()), [...commands]);
  }

  /** Runs a command as a patient learner would: once the cluster has settled, unless it is meant for `now`. */
  async run(command: string, now = false): Promise<Outcome> {
    if (!now) await this.settle();
    noteCommand(this.scene.cluster, command);
    const outcome = await this.headless.run(command);
    noteExit(this.scene.cluster.world, outcome.exitCode);
    this.commands.push({
      command,
      output: outcome.stdout + outcome.stderr,
      reads: this.headless.workstation.reads.list(),
    });
    return outcome;
  }

  async settle(done?: () => boolean): Promise<void> {
    await this.headless.settle(done);
  }

  /**
   * Lets the cluster settle, and gives whether the checks held at some time on the way, as they must in the lab. A trial
   * lets its copy settle first, so it is waited for only at the start and at the end.
   */
  async settleUntilHeld(checks: readonly CheckData[]): Promise<boolean> {
    let held = !(await firstFailureOnceTried(checks, this.scene));
    await this.settle(() => (held ||= !firstFailure(checks, this.scene)));
    return held || !(await firstFailureOnceTried(checks, this.scene));
  }

  async arrange(files: Record<string, string>, commands: string[]): Promise<void> {
    const { fs, directory, cluster } = this.scene;
    for (const [name, text] of Object.entries(files)) {
      const path = resolvePath(directory, name);
      fs.write(path, text);
      noteFile(cluster.world, path, text);
    }
    for (const command of commands) await this.run(command);
    await this.settle();
  }

  snapshot(): WorldSnapshot {
    return this.scene.cluster.world.snapshot();
  }
}

/** A starting state that does not come from the lesson. */
export interface GivenStart {
  step?: string;
  world: WorldSnapshot;
}

/** Builds each step's starting state by playing the steps that lead to it, and remembers them. */
export class StartingStates {
  private readonly known = new Map<string, WorldSnapshot>();
  private readonly exitCodes = new Map<Step, number[]>();
  private given: (() => Promise<GivenStart | undefined>) | undefined;

  constructor(private readonly lesson: Lesson) {}

  /** Puts another starting state in the place of one step's own. It is loaded only when it is needed. */
  prefer(given: () => Promise<GivenStart | undefined>): void {
    this.given = given;
  }

  /** With no step, the lesson's fresh state. */
  async of(step?: Step): Promise<WorldSnapshot> {
    const given = await this.given?.();
    if (given && given.step === step?.id) return given.world;
    return this.known.get(step?.id ?? 'fresh') ?? (await this.playTo(step)).snapshot();
  }

  /** How each of the step's commands ends when nothing is amiss. */
  async exitCodesOf(step: Step): Promise<number[]> {
    const known = this.exitCodes.get(step);
    if (known) return known;
    const player = await this.playTo(step);
    const codes: number[] = [];
    for (const { text, now } of commandsOf(step)) codes.push((await player.run(text, now)).exitCode);
    this.exitCodes.set(step, codes);
    return codes;
  }

  private async playTo(step?: Step): Promise<Player> {
    const id = step?.id ?? 'fresh';
    const known = this.known.get(id);
    if (known) return Player.restore(this.lesson, known);
    const player = step ? await this.playUpTo(step) : await Player.fresh(this.lesson);
    this.known.set(id, player.snapshot());
    return player;
  }

  private async playUpTo({ start }: Step): Promise<Player> {
    const from = this.lesson.steps.find(({ id }) => id === start.from);
    const player = await this.playTo(from);
    for (const { text, now } of from ? commandsOf(from) : []) await player.run(text, now);
    await player.arrange(start.files, start.run);
    return player;
  }
}
