import type { RuleView } from '../protocol/monitoring';

export type Rule = Omit<RuleView, 'state' | 'alerts'>;

const MINUTE = 60_000;
/** The longest range in any rule: after a change, a rule's result can go on changing for this long. */
export const LONGEST_RANGE = 5 * MINUTE;

const status = (field: string): string => `kube_daemonset_status_${field}`;
const DESIRED = status('desired_number_scheduled');
const LEAVING =
  'ToBeDeletedByClusterAutoscaler|cloud.google.com/impending-node-termination|aws-node-termination-handler/spot-itn';

/** The conditions of the Kubernetes monitoring mixin's alerts that concern DaemonSets. */
export const RULES: readonly Rule[] = [
  {
    name: 'KubeDaemonSetMisScheduled',
    summary: 'A DaemonSet has Pods on nodes where it would not put them now.',
    expression: `${status('number_misscheduled')} > 0`,
    holdFor: 15 * MINUTE,
  },
  {
    name: 'KubeDaemonSetNotScheduled',
    summary: 'Some nodes that should have a Pod of a DaemonSet have none.',
    expression: `${DESIRED}\n  - ${status('current_number_scheduled')} > 0`,
    holdFor: 10 * MINUTE,
  },
  {
    name: 'KubeDaemonSetRolloutStuck',
    summary: "A DaemonSet's counts disagree, and its number of updated Pods stands still.",
    expression: [
      '(',
      `  ${status('current_number_scheduled')} != ${DESIRED}`,
      `  or ${status('number_misscheduled')} != 0`,
      `  or ${status('updated_number_scheduled')} != ${DESIRED}`,
      `  or ${status('number_available')} != ${DESIRED}`,
      `) and changes(${status('updated_number_scheduled')}[5m]) == 0`,
    ].join('\n'),
    holdFor: 15 * MINUTE,
  },
  {
    name: 'KubeNodeUnreachable',
    summary: 'A node has stopped answering, and is not known to be on its way out.',
    expression: [
      '(',
      '  kube_node_spec_taint{key="node.kubernetes.io/unreachable", effect="NoSchedule"}',
      `  unless ignoring (key, value) kube_node_spec_taint{key=~"${LEAVING}"}`,
      ') == 1',
    ].join('\n'),
    holdFor: 15 * MINUTE,
  },
  {
    name: 'KubeNodeNotReady',
    summary: 'A node is not ready, and nobody has cordoned it.',
    expression:
      'kube_node_status_condition{condition="Ready", status="true"} == 0\n  and on (node) kube_node_spec_unschedulable == 0',
    holdFor: 15 * MINUTE,
  },
  {
    name: 'KubePodCrashLooping',
    summary: 'A container keeps crashing.',
    expression: 'max_over_time(kube_pod_container_status_waiting_reason{reason="CrashLoopBackOff"}[5m]) >= 1',
    holdFor: 15 * MINUTE,
  },
].map((rule) => ({ ...rule, severity: 'warning' }));
