// Whether a step's text and questions are still true of the cluster, found by playing the rest of the step on a copy.

import { splitKey } from '../cluster/types';
import { labHost } from '../import/host';
import { firstFailure } from '../lesson/checks';
import { Player } from '../lesson/player';
import type { Scene } from '../lesson/scene';
import type { Step } from '../protocol/lesson';
import { commandsOf } from '../protocol/steps';
import { resolvePath } from '../sh/files';
import { type GiveWay, Headless } from '../workstation/headless';
import { agreesWith, type ClusterFacts, factsOf } from './cluster-facts';
import type { Session } from './session';

export interface RoutePoint {
  step: Step;
  /** How many of the step's commands have been played. */
  played: number;
  /** The next command may have been typed by hand already. */
  mayBeAhead: boolean;
  /** The step's `focus` file is on show. */
  withFile: boolean;
}

interface Expected {
  /** Before each command, and after the last. A command that runs `now` meets no settled cluster, so it has none. */
  facts: (ClusterFacts | undefined)[];
  file: string | undefined;
}

function focusText({ fs, directory }: Scene, { focus }: Step): string | undefined {
  const entry = focus && fs.stat(resolvePath(directory, focus.file));
  return entry?.type === 'file' ? entry.text : undefined;
}

async function settledFacts(player: Player, { follow }: Step): Promise<ClusterFacts> {
  await player.settle();
  return factsOf(player.scene.cluster, follow && splitKey(follow)[0]);
}

export class RouteCheck {
  private readonly expected = new Map<Step, Expected>();

  constructor(private readonly session: Session) {}

  /** It is about the session as it is at the call. */
  async holdsAt({ step, played, mayBeAhead, withFile }: RoutePoint, giveWay?: GiveWay): Promise<boolean> {
    const { lesson, startingStates } = this.session;
    const { world, commands: ran } = this.session.moment();
    await giveWay?.();
    const { facts, file } = await this.expectedOf(step);
    const exitCodes = await startingStates.exitCodesOf(step);
    const player = new Player(lesson, await Headless.restore(world, labHost(), giveWay), [...ran]);
    if (withFile && focusText(player.scene, step) !== file) return false;

    const commands = commandsOf(step);
    for (let index = played; index <= commands.length; index++) {
      if (facts[index]) {
        const found = await settledFacts(player, step);
        const allowed = facts.slice(index, mayBeAhead && index === played ? undefined : index + 1);
        if (!allowed.some((each) => each && agreesWith(found, each))) return false;
      }
      if (index === 0 && firstFailure([...step.needs, ...step.startsWith], player.scene)) return false;
      const command = commands[index];
      if (command && ((await player.run(command.text, true)).exitCode === 0) !== (exitCodes[index] === 0)) return false;
    }
    return true;
  }

  private async expectedOf(step: Step): Promise<Expected> {
    const known = this.expected.get(step);
    if (known) return known;
    const player = await Player.restore(this.session.lesson, await this.session.startingStates.of(step));
    const expected: Expected = { facts: [], file: focusText(player.scene, step) };
    for (const { text, now } of commandsOf(step)) {
      expected.facts.push(now ? undefined : await settledFacts(player, step));
      await player.run(text, true);
    }
    expected.facts.push(await settledFacts(player, step));
    this.expected.set(step, expected);
    return expected;
  }
}
