// Puts a dump in the place of a cluster's nodes and objects.

import type { Cluster } from '../cluster/cluster';
import { setImportedFacts } from '../cluster/imported';
import type { ImportedPod } from '../cluster/nodes/imported-nodes';
import { staticPodUid } from '../cluster/nodes/kubelet/static-pods';
import { MIRROR_ANNOTATION } from '../cluster/nodes/runtime/pod-runs';
import { isMirrorPod } from '../cluster/pods';
import type { Pod } from '../cluster/types';
import { LIMITS } from '../base/limits';
import type { Dump } from './dump';
import { factsOf } from './facts';
import { supplyNodes } from './nodes';
import { linkOwners, supplyOwners } from './owners';
import { completeStatus, stateOf, type PodState } from './pod-states';
import { BUILT_IN, supplyReferences } from './references';
import { ImportRefusal } from './refusal';
import { specsInUse } from './specs';
import { dateUndated, moveTimes } from './times';

/** How long the cluster runs before its counts are compared with the dump's. Pods that the dump lacks start in this time. */
export const SETTLING = 5000;

/** A static Pod needs a file on its node, and its mirror must carry that file's hash. */
function manifestOf(pod: Pod): string {
  const { name, namespace, labels } = pod.metadata;
  const { nodeName = '', ...spec } = pod.spec;
  const metadata = { name: name.slice(0, -nodeName.length - 1), namespace, labels };
  const manifest = `${JSON.stringify({ apiVersion: 'v1', kind: 'Pod', metadata, spec })}\n`;
  pod.metadata.annotations![MIRROR_ANNOTATION] = staticPodUid(nodeName, manifest);
  return manifest;
}

/** The kubelet starts by itself a Pod that had not got far. */
function takenOver(pod: Pod, state: PodState): ImportedPod | [] {
  if (!pod.spec.nodeName || state === 'ended' || (state === 'starting' && !isMirrorPod(pod))) return [];
  return {
    pod,
    held: state === 'failing' || state === 'stuck',
    ...(isMirrorPod(pod) && { manifest: manifestOf(pod) }),
  };
}

function checkRoom(dump: Dump): void {
  if (dump.list('Node').length === 0)
    throw new ImportRefusal(
      'This has no nodes, and no Pods that run on one. Add `nodes` to what you ask `kubectl get` for.',
    );
  const size = dump.all().reduce((sum, object) => sum + JSON.stringify({ ...object, status: undefined }).length, 0);
  if (size > LIMITS.storeCharacters)
    throw new ImportRefusal(
      `The lab holds at most ${LIMITS.storeCharacters / 2 ** 20} MiB of objects, and this cluster has more.`,
    );
}

/** Completes the dump, which is used up by this. If it refuses, the cluster is as it was. */
export function load({ api, journal, nodes, world }: Cluster, dump: Dump): void {
  const pods = dump.list('Pod');
  for (const pod of pods) completeStatus(pod);
  moveTimes(dump.all(), world.now);
  const states = new Map(pods.map((pod) => [pod, stateOf(pod, world.now)]));
  supplyNodes(dump);
  supplyOwners(dump);
  const specs = specsInUse(dump, states);
  supplyReferences(dump, specs);
  dateUndated(dump.all(), world.now);
  checkRoom(dump);

  const absentOwners = linkOwners(dump, world.random);
  nodes.replaceMachines(
    dump.list('Node'),
    [...states].flatMap(([pod, state]) => takenOver(pod, state)),
  );
  setImportedFacts(world, factsOf(specs, absentOwners));
  api.replaceAll(dump.all());
  for (const object of BUILT_IN)
    if (!api.get(object.kind, object.metadata.namespace, object.metadata.name))
      api.create(object, { manager: 'kube-apiserver' });
  journal.clear();
  journal.write({ actor: 'Lab', text: 'imported a cluster in place of the one that was here' });
}
