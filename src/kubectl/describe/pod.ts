import { qosClass, type PodSpec } from '../../cluster/api/pod-resources';
import type { Pod } from '../../cluster/types';
import type { Invocation } from '../command';
import { age } from '../printers/age';
import { describeResources } from './containers';
import { longTime, type Description } from './description';
import { describeContainers, describePlacement, describeSpread, describeVolumes } from './pod-template';

export function describePod(out: Description, pod: Pod, { proc }: Invocation): void {
  const { metadata, status } = pod;
  const spec: PodSpec = pod.spec;
  out.identity(pod);
  out.optional({
    Priority: spec.priority,
    'Priority Class Name': spec.priorityClassName,
    'Runtime Class Name': spec.runtimeClassName,
    'Service Account': spec.serviceAccountName,
    Node: spec.nodeName ? `${spec.nodeName}/${status.hostIP ?? ''}` : '<none>',
    'Start Time': status.startTime && longTime(status.startTime),
  });
  out.labelsAndAnnotations(pod);
  if (metadata.deletionTimestamp && status.phase !== 'Failed' && status.phase !== 'Succeeded')
    out.fields({
      Status: `Terminating (lasts ${age(metadata.deletionTimestamp, proc.now())})`,
      'Termination Grace Period': `${metadata.deletionGracePeriodSeconds}s`,
    });
  else out.fields({ Status: status.phase });
  out.optional({
    Reason: status.reason,
    Message: status.message,
    SeccompProfile: spec.securityContext?.seccompProfile?.type,
    LocalhostProfile: spec.securityContext?.seccompProfile?.localhostProfile,
  });
  out.fields({ IP: status.podIP });
  if (status.podIPs?.length) {
    const addresses = out.section('IPs');
    for (const { ip } of status.podIPs) addresses.fields({ IP: ip });
  } else out.fields({ IPs: '<none>' });
  out.controller(pod);
  out.optional({ NominatedNodeName: status.nominatedNodeName });
  if (spec.resources) describeResources(out.section('Resources'), spec.resources);
  describeContainers(out, spec, pod);

  const conditions = status.conditions ?? [];
  const gates = (spec.readinessGates ?? []).map(
    ({ conditionType: type }) => conditions.find((condition) => condition.type === type) ?? { type, status: '<none>' },
  );
  describeConditions(out, 'Readiness Gates', gates);
  describeConditions(out, 'Conditions', conditions);
  describeVolumes(out, spec, false);
  out.fields({ 'QoS Class': status.qosClass ?? qosClass(spec) });
  describePlacement(out, spec);
  describeSpread(out, spec);
}

function describeConditions(out: Description, title: string, conditions: { type: string; status: string }[]): void {
  if (conditions.length === 0) return;
  const body = out.section(title);
  body.line('Type', 'Status');
  for (const { type, status } of conditions) body.line(`${type} `, `${status} `);
}
