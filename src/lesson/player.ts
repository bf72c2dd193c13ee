import type { NodeSpec } from '../cluster/nodes/hosts';
import type { WorldSnapshot } from '../cluster/world';
import { Prometheus } from '../monitoring/prometheus';
import { recordMetrics } from '../monitoring/samples';
import type { Lesson, Step } from '../protocol/lesson';
import { commandsOf } from '../protocol/steps';
import { resolvePath } from '../sh/files';
import { Headless, settle, type Outcome } from '../workstation/headless';
import type { Workstation } from '../workstation/workstation';
import type { RanCommand, Scene } from './checks';

export function directoryOf(lesson: Lesson, { home }: Workstation): string {
  return resolvePath(home, lesson.directory || '.');
}

/** Plays a lesson's commands with nobody watching. */
export class Player {
  readonly scene: Scene;
  private readonly commands: RanCommand[] = [];

  constructor(
    lesson: Lesson,
    private readonly headless: Headless,
  ) {
    const { cluster, workstation } = headless;
    recordMetrics(cluster);
    this.scene = {
      cluster,
      prometheus: new Prometheus(cluster.world),
      fs: workstation.fs,
      directory: directoryOf(lesson, workstation),
      commands: this.commands,
    };
  }

  /** The lesson's cluster, files and setup, before any step. */
  static async fresh(lesson: Lesson): Promise<Player> {
    const { preset, nodes } = lesson.cluster;
    const player = new Player(lesson, await Headless.create({ preset, nodes: nodes as NodeSpec[] | undefined }));
    const { fs, directory } = player.scene;
    fs.makeDirectory(directory, { parents: true });
    await player.run(`cd ${directory}`);
    await player.arrange(lesson.files, lesson.setup);
    return player;
  }

  static async restore(lesson: Lesson, snapshot: WorldSnapshot): Promise<Player> {
    return new Player(lesson, await Headless.restore(snapshot));
  }

  /** Runs a command as a patient learner would: once the cluster has settled, unless it is meant for `now`. */
  async run(command: string, now = false): Promise<Outcome> {
    if (!now) await this.settle();
    const outcome = await this.headless.run(command);
    this.commands.push({ command, output: outcome.stdout + outcome.stderr });
    return outcome;
  }

  settle(done?: () => boolean): Promise<void> {
    return settle(this.scene.cluster, done);
  }

  async arrange(files: Record<string, string>, commands: string[]): Promise<void> {
    const { fs, directory } = this.scene;
    for (const [name, text] of Object.entries(files)) fs.write(resolvePath(directory, name), text);
    for (const command of commands) await this.run(command);
    await this.settle();
  }

  snapshot(): WorldSnapshot {
    return this.scene.cluster.world.snapshot();
  }
}

/** Builds each step's starting state by playing the steps that lead to it, and remembers them. */
export class StartingStates {
  private readonly known = new Map<string, WorldSnapshot>();

  constructor(private readonly lesson: Lesson) {}

  /** With no step, the lesson's fresh state. */
  async of(step?: Step): Promise<WorldSnapshot> {
    return this.known.get(step?.id ?? 'fresh') ?? (await this.playTo(step)).snapshot();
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
