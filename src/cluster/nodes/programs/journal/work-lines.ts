// What the kubelet and containerd write as they work. The words and source lines are those of v1.34.3.

import { own } from '../../../../base/json';
import { strftime } from '../../../../sh/text/time';
import { digestOf, parseImage } from '../../images/reference';
import type { NodeFact, PodFact } from '../../machine/system-log';
import { containerd, error, info, quote, type Line } from './lines';

export interface Moment {
  node: string;
  at: number;
  /** When the kubelet's process began. */
  startedAt: number;
}

interface PodMoment extends Moment {
  /** `namespace/name` */
  pod: string;
  podUID: string;
}

const nameOf = (pod: string): string => pod.slice(pod.indexOf('/') + 1);
const syncLoop = (source: string, verb: string, from: string, pod: string): Line =>
  info(2, source, `SyncLoop ${verb}`, { source: from, pods: [pod] });
const lifecycleEvent = ({ pod, podUID }: PodMoment, Type: string, Data: string): Line =>
  info(2, 'kubelet.go:2546', 'SyncLoop (PLEG): event for pod', { pod, event: { ID: podUID, Type, Data } });

function goDuration(ms: number): string {
  if (ms < 1000) return `${ms}ms`;
  return ms < 60_000 ? `${ms / 1000}s` : `${Math.floor(ms / 60_000)}m${(ms / 1000) % 60}s`;
}

/** The lab checks a static Pod with the API server's code, whose messages have other beginnings. */
function manifestError(path: string, why: string): string {
  const [, invalid] = /^Pod "\w+" is invalid: \[?(.*?)\]?$/s.exec(why) ?? [];
  if (invalid) return `invalid pod: [${invalid}]`;
  if (why.startsWith('invalid pod')) return why;
  return `${path}: couldn't parse as pod(${why.replace(/^.* cannot be handled as a Pod: /, '')}), please check config file`;
}

const NODE_LINES: Record<NodeFact, (moment: Moment, ...details: string[]) => Line[]> = {
  manifest: (_, path = '', why = '') => [
    error('file.go:187', 'Could not process manifest file', { err: manifestError(path, why), path }),
  ],
  'no-manifests': (_, path = '') => [
    error('file.go:104', 'Unable to read config path', { err: 'path does not exist, ignoring', path }),
  ],
  condition: ({ node }, event = '') => [
    info(2, 'kubelet_node_status.go:645', 'Recording event message for node', { node, event }),
  ],
  /** Each of `ranked` is a Pod, after a `!` if it is critical. */
  reclaim(_, resourceName = '', ...ranked) {
    const say = (line: number, text: string, fields = {}): Line =>
      info(0, `eviction_manager.go:${line}`, `Eviction manager: ${text}`, fields);
    const complain = (line: number, text: string, fields = {}): Line =>
      error(`eviction_manager.go:${line}`, `Eviction manager: ${text}`, fields);
    const opening = [
      say(376, 'attempting to reclaim', { resourceName }),
      say(387, 'must evict pod(s) to reclaim', { resourceName }),
    ];
    if (ranked.length === 0)
      return [...opening, complain(398, 'eviction thresholds have been met, but no pods are active to evict')];
    const pods = ranked.map((pod) => pod.replace('!', ''));
    const victim = ranked.find((pod) => !pod.startsWith('!'));
    const spared = victim ? pods.slice(0, ranked.indexOf(victim)) : pods;
    return [
      ...opening,
      say(405, 'pods ranked for eviction', { pods }),
      ...spared.map((pod) => complain(610, 'cannot evict a critical pod', { pod })),
      victim
        ? say(629, 'pod is evicted successfully', { pod: victim })
        : say(439, 'unable to evict any pods from the node'),
    ];
  },
};

const POD_LINES: Record<PodFact, (moment: PodMoment, ...details: string[]) => Line[]> = {
  admitted: ({ pod }, source = '') => [syncLoop('kubelet.go:2515', 'ADD', source, pod)],
  denied: ({ pod, podUID }, source = '', reason = '', message = '') => [
    syncLoop('kubelet.go:2515', 'ADD', source, pod),
    info(2, 'allocation_manager.go:702', 'Pod admission denied', { podUID, pod, reason, message }),
  ],
  deleted: ({ pod }, source = '') => [
    source === 'api'
      ? syncLoop('kubelet.go:2531', 'DELETE', source, pod)
      : syncLoop('kubelet.go:2525', 'REMOVE', source, pod),
  ],
  mount({ at, startedAt, pod, podUID }, volume = '', type = '', why = '', delay = '') {
    const plugin = own({ hostPath: 'host-path', configMap: 'configmap', downwardAPI: 'downward-api' }, type) ?? type;
    const unique = `kubernetes.io/${plugin}/${podUID}-${volume}`;
    const next = at + Number(delay);
    const until = `${strftime('%F %T.%N', next).replace(/\.?0+$/, '')} +0000 UTC m=+${((next - startedAt) / 1000).toFixed(9)}`;
    return [
      error(
        'nestedpendingoperations.go:348',
        `Operation for "{volumeName:${unique} podName:${podUID} nodeName:}" failed. No retries permitted until ${until} (durationBeforeRetry ${goDuration(Number(delay))}). Error: MountVolume.SetUp failed for volume "${volume}" (UniqueName: "${unique}") pod "${nameOf(pod)}" (UID: "${podUID}") : ${why}`,
      ),
    ];
  },
  pull(_, image = '', err = '') {
    const pulling = `PullImage ${quote(image)}`;
    const reference = `sha256:${digestOf(`config of ${parseImage(image).full}`, 64)}`;
    if (!err) return [containerd(pulling), containerd(`${pulling} returns image reference "${reference}"`)];
    return [
      containerd(pulling),
      containerd(`${pulling} failed`, err),
      error('log.go:32', 'PullImage from image service failed', { err, image }),
    ];
  },
  sync({ pod, podUID }, container = '', reason = '', message = '') {
    const err = `failed to "StartContainer" for "${container}" with ${reason}: ${quote(message)}`;
    return [error('pod_workers.go:1324', 'Error syncing pod, skipping', { err, pod, podUID })];
  },
  run: (moment, id = '') => [
    containerd(`StartContainer for "${id}"`),
    containerd(`StartContainer for "${id}" returns successfully`),
    lifecycleEvent(moment, 'ContainerStarted', id),
  ],
  exit: (moment, containerID = '', code = '') => [
    info(2, 'generic.go:356', 'Generic (PLEG): container finished', {
      podID: moment.podUID,
      containerID,
      exitCode: Number(code),
    }),
    lifecycleEvent(moment, 'ContainerDied', containerID),
  ],
  kill: ({ pod, podUID }, containerName = '', id = '', seconds = '', containerMessage = '') => [
    ...(containerMessage
      ? [
          info(2, 'kuberuntime_manager.go:1182', 'Message for Container of pod', {
            containerName,
            containerStatusID: { Type: 'containerd', ID: id },
            pod,
            containerMessage,
          }),
        ]
      : []),
    info(2, 'kuberuntime_container.go:866', 'Killing container with a grace period', {
      pod,
      podUID,
      containerName,
      containerID: `containerd://${id}`,
      gracePeriod: Number(seconds),
    }),
    containerd(`StopContainer for "${id}" with timeout ${seconds} (s)`),
  ],
  probe: ({ pod, podUID }, containerName = '', probeType = '', output = '') => [
    info(1, 'prober.go:120', 'Probe failed', { probeType, pod, podUID, containerName, probeResult: 'failure', output }),
  ],
  'probe-error': ({ pod, podUID }, containerName = '', probeType = '', err = '') => [
    error('prober.go:104', 'Probe errored', { err, probeType, pod, podUID, containerName, probeResult: 'unknown' }),
  ],
  'probe-result': ({ pod }, probe = '', passed = '') => {
    const [good, bad] = probe === 'readiness' ? ['ready', 'not ready'] : ['started', 'unhealthy'];
    return [info(1, 'kubelet.go:2634', 'SyncLoop (probe)', { probe, status: passed ? good : bad, pod })];
  },
  hook: ({ pod, podUID }, containerName = '', id = '', hook = '', failure = '') => {
    const err = failure.replace(/, message: .*/s, '');
    const fields = { err, pod, podUID, containerName, containerID: `containerd://${id}` };
    return [
      hook === 'postStart'
        ? error('kuberuntime_container.go:326', 'Failed to execute PostStartHook', fields)
        : error('kuberuntime_container.go:748', 'PreStop hook failed', fields),
    ];
  },
  mirror: ({ pod }, err = '') => [error('kubelet.go:3222', 'Failed creating a mirror pod', { err, pod })],
};

/** A fact from a later release gives no lines. */
export function workLines(moment: Moment, fact: string, details: string[]): Line[] {
  const [pod = '', podUID = '', ...rest] = details;
  return (
    own(NODE_LINES, fact)?.(moment, ...details) ?? own(POD_LINES, fact)?.({ ...moment, pod, podUID }, ...rest) ?? []
  );
}
