import { own } from '../../base/json';
import { checkPodSecurity } from '../../cluster/api/admission/pod-security';
import { decode, DecodeError } from '../../cluster/api/decode';
import type { Api } from '../../cluster/api/types';
import { podSpecOf } from '../../cluster/controllers/daemonset/daemon-pods';
import { daemonTolerations, place } from '../../cluster/placement';
import { filterFor } from '../../cluster/scheduler/fit';
import type { DaemonSet } from '../../cluster/types';
import type { Manifest } from '../../kubectl/manifests/parse';
import { blamedField } from '../admission-gate';
import { describeField, dottedPath, valueAt } from '../file/changes';
import type { FileDocument } from '../file/documents';
import { compareWithLive } from '../file/drift';
import { fixing, inTemplate, type Remark, type Review } from './remark';
import { selectionRemarks, vainExclusions } from './selection';
import { tolerationRemarks } from './tolerations';

/** What the schema cannot know about a DaemonSet's manifest. */
export function adviseOn(api: Api, { manifest, value }: FileDocument): Remark[] {
  let daemonSet: DaemonSet;
  try {
    daemonSet = decode<DaemonSet>('DaemonSet', manifest.object).value;
  } catch (error) {
    if (error instanceof DecodeError) return [];
    throw error;
  }
  const review = { api, nodes: api.list('Node'), written: value, daemonSet, spec: podSpecOf(daemonSet) };
  const ofTemplate = review.spec?.containers
    ? [selectionRemarks, vainExclusions, tolerationRemarks, requests, writableHostPaths, podSecurity]
    : [];
  return [...[replicas, ...ofTemplate].flatMap((check) => check(review)), ...keptFields(review, manifest)];
}

/** Warns of fields that were patched in and are not in the file. Apply removes only what an earlier Apply set. */
function keptFields({ api, daemonSet: { metadata }, written }: Review, manifest: Manifest): Remark[] {
  const live = api.get('DaemonSet', metadata.namespace, metadata.name ?? '');
  const kept = (live && compareWithLive(manifest, live)?.drift.filter(({ before }) => before === undefined)) ?? [];
  if (!kept[0]) return [];
  const fields = kept.map(({ path, after }) => describeField(path, after)).join('; ');
  const message = `Apply will keep ${fields}, because it removes only what an earlier Apply set. To remove that, bring it into the file and apply first.`;
  return [{ path: [dottedPath(written, kept[0].path)], severity: 'info', message }];
}

function replicas(review: Review): Remark[] {
  const path = ['spec', 'replicas'];
  if (valueAt(review.written, path) === undefined) return [];
  const message = 'A DaemonSet has no replicas field: it runs one Pod on each eligible node.';
  return [{ path, severity: 'error', message, fix: fixing(review, 'Remove replicas', [path, undefined]) }];
}

/** Judged on empty nodes, because Pods that merely take up the room may leave or be preempted. */
function requests({ api, nodes, spec }: Review): Remark[] {
  const pod = {
    metadata: {},
    spec: { ...spec, affinity: undefined, topologySpreadConstraints: undefined, tolerations: daemonTolerations(spec) },
  };
  const filter = filterFor({ api, podsOn: () => [], repellers: [] }, pod);
  const rejections = nodes.filter((node) => place(node, spec).shouldRun).map(filter);
  const [first] = rejections;
  if (!first || !rejections.every((rejection) => rejection?.plugin === 'NodeResourcesFit')) return [];
  const message = `These requests fit no eligible node, even an empty one, so every Pod would stay Pending: it ${first.text}.`;
  return [{ path: inTemplate(...first.path), severity: 'warning', message }];
}

function writableHostPaths(review: Review): Remark[] {
  const { spec } = review;
  return (['initContainers', 'containers'] as const).flatMap((list) =>
    (spec[list] ?? []).flatMap(({ volumeMounts = [] }, container) =>
      volumeMounts.flatMap(({ name, readOnly }, mount): Remark[] => {
        const hostPath = spec.volumes?.find((volume) => volume.name === name)?.hostPath;
        const path = inTemplate(list, container, 'volumeMounts', mount);
        // An explicit `readOnly: false` says that writing is meant.
        if (!hostPath || readOnly || valueAt(review.written, [...path, 'readOnly']) === false) return [];
        const message = `The container can write to ${hostPath.path} on every node. Mount it read-only unless it must.`;
        return [
          { path, severity: 'info', message, fix: fixing(review, 'Add readOnly: true', [[...path, 'readOnly'], true]) },
        ];
      }),
    ),
  );
}

function podSecurity({ api, daemonSet, spec }: Review): Remark[] {
  const { namespace = '' } = daemonSet.metadata;
  const level = own(api.get('Namespace', undefined, namespace)?.metadata.labels, 'pod-security.kubernetes.io/enforce');
  if (level !== 'baseline' && level !== 'restricted') return [];
  const violations = checkPodSecurity(level, daemonSet.spec.template.metadata ?? {}, spec);
  if (violations.length === 0) return [];
  const reasons = violations.map(({ reason }) => reason).join(', ');
  const message = `The namespace ${namespace} enforces the ${level} Pod Security level, so it would accept the DaemonSet but refuse its Pods: ${reasons}.`;
  const cause = `PodSecurity ${violations.map(({ detail }) => detail).join()} ${reasons}`;
  return [{ path: inTemplate(...blamedField(daemonSet, cause)), severity: 'warning', message }];
}
