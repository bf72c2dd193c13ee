import { equal } from '../base/json';
import { LIMITS } from '../base/limits';
import { ApiServer } from '../cluster/api/server';
import type { Api } from '../cluster/api/types';
import type { Cluster } from '../cluster/cluster';
import { MANAGER } from '../cluster/controllers/writes';
import { keyOf, type DaemonSet } from '../cluster/types';
import { World } from '../cluster/world';
import { formatError, isReportable } from '../kubectl/errors';
import { applyObject, type Applied } from '../kubectl/manifests/apply';
import type { Manifest } from '../kubectl/manifests/parse';
import { manifestHints } from '../kubectl/manifests/hints';
import type { Preview } from '../protocol/diagram';
import { isDaemonSet, manifestKey, readDraft, type Draft } from './draft';
import { describeField, valueAt } from './file/changes';
import { compareWithLive, contentOf } from './file/drift';
import { nodeChanges } from './node-changes';

export interface Previewed {
  preview?: Preview;
  /** As Apply would leave it. */
  daemonSet?: DaemonSet;
}

function refused(error: Error): Previewed {
  // kubectl repeats the whole patch before it gives the cause, and so does the API server for an unknown field.
  const message = formatError(error)
    .replace(/error when applying patch:\n.*?\nfor: "[^"]*": /s, '')
    .replace(/patch: Invalid value: "map\[.*\]": /s, '');
  return {
    preview: {
      outcome: 'refused',
      message: message
        .trim()
        .replace(/^error: /, '')
        .slice(0, 2000),
    },
  };
}

/** Uses the editor's wording, because kubectl's parser often names another line than the one with the mistake. */
function unreadable({ text }: Draft, error: Error): Previewed {
  const [hint] = manifestHints(text);
  return hint ? { preview: { outcome: 'refused', message: `line ${hint.line}: ${hint.message}` } } : refused(error);
}

/** What applying the draft would do to its DaemonSet: the one called `follow`, or else the first. */
export function previewOf(cluster: Cluster, draft: Draft, follow?: string): Previewed {
  const { manifests, errors } = readDraft(draft);
  const daemonSets = manifests.filter(isDaemonSet);
  const manifest = daemonSets.find((each) => manifestKey(each) === follow) ?? daemonSets[0];
  if (!manifest) return errors[0] && /kind"?: *"?DaemonSet/.test(draft.text) ? unreadable(draft, errors[0]) : {};
  if (manifests.length > LIMITS.analysedObjects) return {};
  try {
    const api = afterApplying(cluster, manifests.slice(0, manifests.indexOf(manifest)));
    const applied = applyObject(api, manifest, { namespace: draft.namespace, dryRun: true });
    return describe(api, manifest, applied, api !== cluster.api);
  } catch (error) {
    if (isReportable(error)) return refused(error);
    throw error;
  }
}

/** The DaemonSet may depend on the objects above it, such as its Namespace. Those are applied to a copy of the world. */
function afterApplying(cluster: Cluster, earlier: Manifest[]): Api {
  const attempt = (api: Api, manifest: Manifest, dryRun: boolean): boolean => {
    try {
      return applyObject(api, manifest, { namespace: 'default', dryRun }).outcome !== 'unchanged';
    } catch (error) {
      // kubectl goes on to the next object.
      if (isReportable(error)) return false;
      throw error;
    }
  };
  if (!earlier.some((manifest) => attempt(cluster.api, manifest, true))) return cluster.api;
  const api = new ApiServer(new World(cluster.world.snapshot()));
  for (const manifest of earlier) attempt(api, manifest, false);
  // No controller runs in the copy, so a new namespace's default ServiceAccount must be created here.
  for (const { metadata, status } of api.list('Namespace'))
    if (status.phase === 'Active' && !api.get('ServiceAccount', metadata.name, 'default'))
      api.create(
        { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default', namespace: metadata.name } },
        MANAGER,
      );
  return api;
}

function describe(api: Api, manifest: Manifest, applied: Applied, othersChange: boolean): Previewed {
  const daemonSet = applied.object as DaemonSet;
  const before = applied.before as DaemonSet | undefined;
  const comparison = before && compareWithLive(manifest, before);
  const changes = nodeChanges(api, before, daemonSet, othersChange);
  const unchanged = before && changes.length === 0 && equal(contentOf(before), contentOf(daemonSet));
  const surviving = (comparison?.drift ?? [])
    .filter(({ path, after }) => after !== undefined && equal(valueAt(contentOf(daemonSet), path), after))
    .map(({ path, after }) => describeField(path, after));
  if (unchanged && surviving.length === 0) return {};
  const outcome = unchanged ? 'unchanged' : before ? 'configured' : 'created';
  const reverts = !unchanged && comparison?.edited === false && !othersChange;
  return {
    daemonSet,
    preview: { outcome, key: keyOf(daemonSet), reverts, changes, surviving, warnings: applied.warnings },
  };
}
