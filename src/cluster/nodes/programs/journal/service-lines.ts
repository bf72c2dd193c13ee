// What is written as the kubelet's service starts, stops and fails.

import { KUBERNETES_VERSION } from '../../../constants';
import { CONFIG_PATH } from '../../machine/kubelet-config';
import { containerd, error, info, type Line, type Unit } from './lines';

export const TITLES: Record<Unit, string> = {
  kubelet: 'kubelet.service - kubelet: The Kubernetes Node Agent',
  containerd: 'containerd.service - containerd container runtime',
};

const [WARNING, NOTICE, INFO] = [4, 5, 6];

function systemd(text: string, help: [string, ...string[]], priority = INFO, unit: Unit = 'kubelet'): Line {
  return { from: 'systemd', unit, priority, text, help };
}

function job(text: string, kind: 'start' | 'stop', state: string, unit: Unit = 'kubelet'): Line {
  const subject = `A ${kind} job for unit ${unit}.service has ${state}`;
  return systemd(text, [subject, `${subject}.`], INFO, unit);
}

const starting = (unit: Unit): Line => job(`Starting ${TITLES[unit]}...`, 'start', 'begun execution', unit);
const started = (unit: Unit): Line => job(`Started ${TITLES[unit]}.`, 'start', 'finished successfully', unit);
export const STOPPED = job(`Stopped ${TITLES.kubelet}.`, 'stop', 'finished');

export const BOOT: Line[] = [
  starting('containerd'),
  containerd('containerd successfully booted in 0.081244s'),
  started('containerd'),
];

export const STOP: Line[] = [
  job(`Stopping ${TITLES.kubelet}...`, 'stop', 'begun execution'),
  systemd('kubelet.service: Deactivated successfully.', [
    'Unit succeeded',
    "The unit kubelet.service has successfully entered the 'dead' state.",
  ]),
  STOPPED,
];

export const SKIP = job(
  `${TITLES.kubelet} was skipped because of an unmet condition check (ConditionPathExists=${CONFIG_PATH}).`,
  'start',
  'finished successfully',
);

export function startLines(node: string, version: string, path: string, isKnown: boolean): Line[] {
  return [
    starting('kubelet'),
    started('kubelet'),
    info(0, 'server.go:529', 'Kubelet version', { kubeletVersion: KUBERNETES_VERSION }),
    ...(path ? [info(0, 'kubelet.go:376', 'Adding static pod path', { path })] : []),
    info(0, 'kubelet.go:387', 'Adding apiserver pod source'),
    info(0, 'kuberuntime_manager.go:291', 'Container runtime initialized', {
      containerRuntime: 'containerd',
      version,
      apiVersion: 'v1',
    }),
    info(0, 'server.go:1262', 'Started kubelet'),
    info(0, 'server.go:180', 'Starting to listen', { address: '0.0.0.0', port: 10250 }),
    info(0, 'eviction_manager.go:189', 'Eviction manager: starting control loop'),
    info(0, 'kubelet_node_status.go:75', 'Attempting to register node', { node }),
    ...(isKnown ? [info(0, 'kubelet_node_status.go:124', 'Node was previously registered', { node })] : []),
    info(0, 'kubelet_node_status.go:78', 'Successfully registered node', { node }),
  ];
}

/** One turn of a kubelet that exits as it starts. `restarts` counts the turns before it. */
export function failureLines(err: string, restarts: number): Line[] {
  const scheduled = systemd(`kubelet.service: Scheduled restart job, restart counter is at ${restarts}.`, [
    'Automatic restarting of a unit has been scheduled',
    'Automatic restarting of the unit kubelet.service has been scheduled, as the result for',
    'the configured Restart= setting for the unit.',
  ]);
  return [
    ...(restarts > 0 ? [scheduled, STOPPED] : []),
    starting('kubelet'),
    started('kubelet'),
    error('run.go:72', 'command failed', { err }),
    systemd(
      'kubelet.service: Main process exited, code=exited, status=1/FAILURE',
      [
        'Unit process exited',
        'An ExecStart= process belonging to unit kubelet.service has exited.',
        '',
        "The process' exit code is 'exited' and its exit status is 1.",
      ],
      NOTICE,
    ),
    systemd(
      "kubelet.service: Failed with result 'exit-code'.",
      ['Unit failed', "The unit kubelet.service has entered the 'failed' state with result 'exit-code'."],
      WARNING,
    ),
  ];
}
