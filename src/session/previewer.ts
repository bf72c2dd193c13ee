// Keeps the forecast of the file in the editor up to date, in the background.

import { kustomizationDirectory } from '../base/file-commands';
import { memo } from '../base/memo';
import type { Preview } from '../protocol/diagram';
import type { Previewed } from '../view/diagram';
import { isManifestFile, isTooLarge, type Draft } from '../view/draft';
import { ifUnchanged, keptSection } from '../view/unchanged';
import { downloaded } from './downloaded';
import type { Session } from './session';

const TOPIC = 'preview';

function saying(outcome: Preview['outcome'], summary: string, surviving: string[] = []): Previewed {
  const sections = surviving.length > 0 ? [keptSection(surviving)] : [];
  return { drafted: [], beside: () => ({ outcome, summary, sections, surviving, daemonSets: [] }) };
}

const FIRST = saying('unknown', 'Working out what Apply would do…');

/** A list with a Node in it. */
const DUMP = [/^\s{0,4}"?kind"?: "?(Node)?List\b/m, /\bkind"?: "?Node(List)?\b/];
const OF_DUMP = saying(
  'unknown',
  'This is what kubectl printed of a cluster. To bring it to life, run lab import with the name of this file.',
);

export class Previewer {
  private readonly kept = memo<string[] | undefined>();
  private readonly unchanged = memo<Previewed | undefined>();
  private readonly outdated = memo<Previewed>();
  private asked: { cluster: unknown; name: string; text: string } | undefined;
  private latest = FIRST;

  /** A busy cluster would call off one forecast after another, so `rest` is waited for unless the file has changed. */
  constructor(
    private readonly session: Session,
    private readonly rest: () => Promise<void> = async () => {},
  ) {}

  /** The same object for as long as nothing changes. Until a new forecast is ready, the last is marked `outdated`. */
  of(draft: Required<Draft> | undefined): Previewed | undefined {
    if (!draft || isTooLarge(draft) || !(isManifestFile(draft) || kustomizationDirectory(draft.name)))
      return this.callOff();
    if (DUMP.every((pattern) => pattern.test(draft.text))) {
      this.callOff();
      return OF_DUMP;
    }
    const { cluster, objectsVersion, edits, terminal, trials } = this.session;
    const { name, text, namespace } = draft;
    const inputs = [cluster, objectsVersion, name, text, namespace];
    const kept = this.kept(inputs, () => (kustomizationDirectory(name) ? undefined : ifUnchanged(cluster.api, draft)));
    if (kept) {
      this.callOff();
      return this.unchanged([kept], () =>
        kept.length > 0 ? saying('unchanged', 'Apply would change nothing.', kept) : undefined,
      );
    }

    const isSameFile = this.asked?.cluster === cluster && this.asked.name === name;
    const rests = isSameFile && this.asked?.text === text;
    if (!isSameFile) this.latest = FIRST;
    this.asked = { cluster, name, text };
    // A command may change what no object tells, such as a file on a node.
    const answer = trials.ask(TOPIC, [...inputs, edits, terminal.commandLine], async (copy) => {
      const world = cluster.world.snapshot();
      try {
        if (rests) await this.rest();
        return await (await downloaded(import('../forecast'))).previewApply(copy, world, draft);
      } catch (error) {
        // A file that has not even been applied must not stop the lab.
        return saying('unknown', `There is no preview. ${(error as Error).message}`);
      }
    });
    if (answer) return (this.latest = answer.value);
    return this.outdated([this.latest], () => ({ ...this.latest, outdated: true }));
  }

  private callOff(): undefined {
    this.session.trials.forget(TOPIC);
    this.asked = undefined;
    return undefined;
  }
}
