import type { CheckData } from '../protocol/lesson';
import type { Fault, Symptom } from './fault';
import { type Baseline, VERSION } from './baseline';

/** The worst comes first. It is the one that gets reported, and it is true whatever the other faults do. */
const SEVERITY: Symptom['type'][] = ['everywhere', 'node', 'rollout', 'lingering'];

export interface Report {
  text: string;
  /** Holds if the report is true. */
  check: CheckData;
}

export function bySeverity(faults: Fault[]): Fault[] {
  return faults.toSorted((a, b) => SEVERITY.indexOf(a.symptom.type) - SEVERITY.indexOf(b.symptom.type));
}

export function reportOf(symptom: Symptom, { agent, namespace, workers, versions }: Baseline): Report {
  const pods = { get: 'pods', namespace, selector: `app=${agent}` };
  const ready = { path: '{.status.conditions[?(@.type=="Ready")].status}', equals: 'True' };
  const not = (check: CheckData): CheckData => ({ not: check, else: 'The incident has not happened here.' });
  switch (symptom.type) {
    case 'everywhere':
      return { text: `The dashboard shows no healthy \`${agent}\` on any node.`, check: not({ ...pods, ...ready }) };
    case 'node':
      return {
        text: `The dashboard shows no healthy \`${agent}\` on \`${symptom.node}\`.`,
        check: not({ ...pods, ...ready, fields: `spec.nodeName=${symptom.node}` }),
      };
    case 'rollout':
      return {
        text: `The release script gave up waiting for \`${agent}\` ${versions.current} to reach every worker.`,
        check: not({ ...pods, ...ready, selector: `${VERSION}=${versions.current}`, count: workers.length }),
      };
    case 'lingering':
      return {
        text: `The dashboard shows more \`${agent}\` Pods than there are workers.`,
        check: not({ ...pods, count: workers.length }),
      };
  }
}
