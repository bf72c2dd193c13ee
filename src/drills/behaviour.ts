// What the repaired agent must still do. Each check tries it on a copy of the cluster, so any manifest that works passes.
import type { CheckData } from '../protocol/lesson';
import type { Baseline } from './baseline';
import { inNamespace, keyOf, podsOn } from './fault';
import type { Incident } from './incident';
import { workloadsHealthy } from './workloads';

/** Long enough for a node to be seen as down, a probe to fail three times, and a Pod to be replaced. */
export const LOOK_AHEAD = '90s';

const READY = '{.status.conditions[?(@.type=="Ready")].status}';

function inAgent(baseline: Baseline, node: string, command: string): string {
  const pod = `$(${podsOn(baseline, 'get', node)} -l app=${baseline.agent} -o name)`;
  return `${inNamespace(baseline, 'exec')} ${pod} -- ${command}`;
}

function unreadyOn({ namespace, agent }: Baseline, node: string): CheckData {
  return {
    get: 'pods',
    namespace,
    selector: `app=${agent}`,
    fields: `spec.nodeName=${node}`,
    path: READY,
    lacks: 'True',
  };
}

/** The repair is more than a change to the Pods that exist now, and nothing else is about to fail. */
function lasts({ baseline, faults }: Incident): CheckData {
  const crowded = faults.flatMap((fault) => (fault.crowds ? `spec.nodeName!=${fault.crowds}` : []));
  const pods = `${inNamespace(baseline, 'delete pods')} -l app=${baseline.agent}`;
  return {
    after: [[pods, ...crowded.map((field) => `--field-selector ${field}`), '--wait=false'].join(' ')],
    wait: LOOK_AHEAD,
    expect: [
      ...workloadsHealthy(
        baseline,
        faults.flatMap(({ harm }) => (harm?.mayStay ? harm : [])),
      ),
      ...faults.flatMap(({ spares = [] }) => spares),
      {
        daemonSet: keyOf(baseline),
        runsOn: baseline.workers,
        else: 'The Pods are ready now, but the cause is still there. On a copy of the cluster they were deleted, and `{value}` got no ready one back.',
      },
    ],
  };
}

function choosesNodes(baseline: Baseline): CheckData {
  const label = `${baseline.label.key}=${baseline.label.value}`;
  return {
    after: [
      `lab node add labelled --label ${label}; lab node add unlabelled; lab node add windows --label ${label} --os windows`,
    ],
    expect: [{ daemonSet: keyOf(baseline), wants: [...baseline.workers, 'labelled'] }],
    else: `The agent’s node selector and node affinity must choose every Linux node with \`${label}\`, and no other. On a copy of the cluster, new nodes joined, and they chose wrongly.`,
  };
}

function seesDirectory(baseline: Baseline): CheckData {
  const { directory, workers } = baseline;
  return {
    after: workers.flatMap((node) => [
      `docker exec ${node} touch ${directory}/written-on-node`,
      inAgent(baseline, node, 'cat /data/written-on-node'),
    ]),
    else: `The agent has lost its directory on the node: a file written in \`${directory}\` no longer shows in its \`/data\`. Put that back, and repair the fault in another way.`,
  };
}

function probeTells(baseline: Baseline): CheckData {
  const { node } = baseline.reserved;
  return {
    // The learner may have had the agent write the file that a wrong probe reads.
    after: [inAgent(baseline, node, `sh -c 'rm -rf /tmp/* /run/ready'`)],
    wait: LOOK_AHEAD,
    expect: [
      {
        anyOf: [
          unreadyOn(baseline, node),
          // A liveness probe of the same file has had it written again.
          {
            ...unreadyOn(baseline, node),
            path: '{.status.containerStatuses[*].lastState}',
            lacks: undefined,
            matches: 'terminated',
          },
        ],
      },
    ],
    else: 'The readiness probe says nothing about the agent. On a copy of the cluster, the file that the agent writes was removed, and its Pod stayed ready.',
  };
}

function readsSetting(baseline: Baseline): CheckData {
  const { node } = baseline.reserved;
  const configMap = `configmap ${baseline.agent}`;
  const keys = `${inNamespace(baseline, `get ${configMap}`)} -o go-template='{{range $key, $_ := .data}}--from-literal={{$key}}=unknown {{end}}'`;
  return {
    after: [
      // An immutable ConfigMap can only be made again.
      `data=$(${keys}) && ${inNamespace(baseline, `delete ${configMap}`)} && ${inNamespace(baseline, `create ${configMap}`)} $data`,
      `${podsOn(baseline, 'delete', node)} -l app=${baseline.agent} --wait=false`,
    ],
    expect: [unreadyOn(baseline, node)],
    else: `The agent’s script no longer follows the setting in the ConfigMap \`${baseline.agent}\`. On a copy of the cluster, a new Pod took no notice of a change to it. Put that back, and repair the fault in another way.`,
  };
}

/** These are judged once the symptom is gone, so their messages give nothing away. */
export function behaviourOf(incident: Incident): CheckData[] {
  const { baseline } = incident;
  return [lasts(incident), ...[choosesNodes, seesDirectory, probeTells, readsSetting].map((check) => check(baseline))];
}
