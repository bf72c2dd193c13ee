import type { GapSource, Remedy } from '../protocol/groups';
import { ifUnchanged } from '../view/unchanged';
import { downloaded } from './downloaded';
import type { Session } from './session';

const TOPIC = 'remedies';

/** A later question calls this one off, which then fails. */
export function remediesFor(session: Session, source: GapSource, key: string, nodes: string[]): Promise<Remedy[]> {
  const { cluster, attention, trials } = session;
  const open = attention.draft && !session.withholdsPreviewOf(attention.draft.text) ? attention.draft : undefined;
  if (session.concealed || (source === 'file' && !open)) return Promise.resolve([]);
  // A change that was tried on the cluster says nothing about a file that differs from it.
  const draft = source === 'file' || (open && ifUnchanged(cluster.api, open)) ? open : undefined;
  const world = cluster.world.snapshot();
  return new Promise((resolve, reject) => {
    trials.ask(TOPIC, [Symbol()], (copy) =>
      downloaded(import('../forecast'))
        .then(({ findRemedies }) => findRemedies(copy, world, { source, key, nodes, draft }))
        .then(resolve, reject),
    );
  });
}
