import { lackingReadyPod } from '../../../protocol/monitoring';
import { useLab } from '../../store';

interface Example {
  title: string;
  query: string;
}

const examplesFor = (daemonSet: string | undefined): Example[] => [
  { title: 'Ready Pods of each DaemonSet', query: 'sum by (daemonset) (kube_daemonset_status_number_ready)' },
  { title: 'Nodes that lack a ready Pod', query: lackingReadyPod(daemonSet) },
  {
    title: 'Rollout progress, in percent',
    query: '100 * kube_daemonset_status_updated_number_scheduled / kube_daemonset_status_desired_number_scheduled',
  },
  { title: 'Daemon Pods on each node', query: 'count by (node) (kube_pod_info{created_by_kind="DaemonSet"})' },
  { title: 'Why containers wait', query: 'sum by (namespace, reason) (kube_pod_container_status_waiting_reason)' },
  { title: 'Taints', query: 'count by (node, key, effect) (kube_node_spec_taint)' },
  { title: 'The three busiest nodes', query: 'topk(3, count by (node) (kube_pod_info))' },
];

/** An example about one DaemonSet is about the diagram's. */
export function useExamples(): Example[] {
  return examplesFor(useLab(({ diagram }) => diagram?.daemonSet?.key));
}
