import { equal } from '../../../base/json';
import type { Context } from '../../component';
import type { ControllerRevision, DaemonSet } from '../../types';
import { claim, controllerReference } from '../ownership';
import { templateHash } from '../templates';
import { MANAGER, remove, updateStatus } from '../writes';
import { REVISION_LABEL, revisionData } from './daemon-pods';
import type { NodeStateCache } from './node-states';

export interface History {
  /** Of the revision that holds the present template. */
  hash: string;
  /** The others, lowest number first. */
  old: ControllerRevision[];
}

const hashOf = ({ metadata }: ControllerRevision): string => metadata.labels?.[REVISION_LABEL] ?? metadata.name;

/**
 * Makes the present template the highest revision. Returns undefined if the name is taken. The next sync then tries
 * another hash.
 */
export function recordHistory(context: Context, daemonSet: DaemonSet): History | undefined {
  const { api } = context;
  const { name, namespace, annotations } = daemonSet.metadata;
  const data = revisionData(daemonSet);
  const revisions = claim(context, daemonSet, api.list('ControllerRevision', { namespace })).sort(
    (a, b) => a.revision - b.revision,
  );
  const matching = revisions.filter((each) => equal(each.data, data));
  const old = revisions.filter((each) => !matching.includes(each));
  const revision = (old.at(-1)?.revision ?? 0) + 1;

  const current = matching.pop();
  if (current) {
    for (const duplicate of matching) remove(api, duplicate);
    if (current.revision < revision) {
      api.update({ ...current, revision }, MANAGER);
      write(
        context,
        daemonSet,
        `renumbered revision ${current.revision} of ${name} as ${revision}: its template is back`,
      );
    }
    return { hash: hashOf(current), old };
  }

  const hash = templateHash(daemonSet.spec.template, daemonSet.status.collisionCount);
  const namesake = api.get('ControllerRevision', namespace, `${name}-${hash}`);
  if (namesake) {
    if (equal(namesake.data, data)) return { hash, old };
    updateStatus(api, daemonSet, { ...daemonSet.status, collisionCount: (daemonSet.status.collisionCount ?? 0) + 1 });
    return undefined;
  }
  const labels = { ...daemonSet.spec.template.metadata?.labels, [REVISION_LABEL]: hash };
  const metadata = {
    name: `${name}-${hash}`,
    namespace,
    labels,
    annotations,
    ownerReferences: [controllerReference(daemonSet)],
  };
  api.create({ apiVersion: 'apps/v1', kind: 'ControllerRevision', metadata, data, revision }, MANAGER);
  write(context, daemonSet, `recorded revision ${revision} of ${name}: its template is new`);
  return { hash, old };
}

/** Deletes the oldest revisions beyond the limit, but none that a Pod still runs. */
export function trimHistory(context: Context, daemonSet: DaemonSet, { old }: History, cache: NodeStateCache): void {
  const limit = daemonSet.spec.revisionHistoryLimit ?? Infinity;
  if (old.length <= limit) return;
  for (const unused of old.filter((each) => !cache.hasPodOf(hashOf(each))).slice(0, old.length - limit)) {
    remove(context.api, unused);
    write(
      context,
      daemonSet,
      `deleted revision ${unused.revision} of ${daemonSet.metadata.name}: revisionHistoryLimit is ${limit}`,
    );
  }
}

function write({ journal }: Context, { metadata }: DaemonSet, text: string): void {
  journal.write({ actor: 'DaemonSet controller', text, namespace: metadata.namespace });
}
