import { StatusError } from '../cluster/api/types';
import { podSpecOf } from '../cluster/controllers/daemonset/daemon-pods';
import type { SpecPath } from '../cluster/placement';
import type { DaemonSet } from '../cluster/types';
import { code, sentence, type Finding } from './findings';
import type { Subject } from './subject';

/** The API server's message without its opening, which names a Pod that was never created. */
function causeOf({ message }: StatusError): string {
  return message.replace(/^pods? "[^"]*" is (forbidden|invalid): /i, '');
}

function refusalInBrief(refusal: StatusError): string {
  const cause = causeOf(refusal);
  const level = /^violates PodSecurity "(\w+)/.exec(cause)?.[1];
  if (level) return `refused by Pod Security (${level})`;
  const account = /serviceaccount "([^"]+)" not found/.exec(cause)?.[1];
  if (account) return `refused, as the ServiceAccount ${account} does not exist`;
  const quota = /^(?:exceeded|failed) quota: ([^\s,:]+)/.exec(cause)?.[1];
  return quota ? `refused by the quota ${quota}` : `refused: ${cause.slice(0, 120)}`;
}

/** The field of the Pod spec that a refusal is most likely about. */
export function blamedField(daemonSet: DaemonSet, cause: string): SpecPath {
  const hostPath = podSpecOf(daemonSet).volumes?.findIndex((volume) => volume.hostPath) ?? -1;
  const suspects: [RegExp, SpecPath][] = [
    [/hostPath/, ['volumes', hostPath, 'hostPath']],
    [/hostNetwork=/, ['hostNetwork']],
    [/hostPID=/, ['hostPID']],
    [/hostPort/, ['containers', 0, 'ports']],
    [/PodSecurity/, ['containers', 0, 'securityContext']],
    [/service ?account/i, ['serviceAccountName']],
    [/PriorityClass/, ['priorityClassName']],
    [/quota|usage per/, ['containers', 0, 'resources']],
  ];
  return suspects.find(([pattern]) => pattern.test(cause))?.[1] ?? [];
}

/** A Pod that is being replaced frees its share of a quota first, so a full quota does not block its replacement. */
function refusalOf(subject: Subject, hasPod: boolean): StatusError | undefined {
  const outcome = subject.admission();
  return outcome instanceof StatusError && !(hasPod && outcome.message.includes('exceeded quota'))
    ? outcome
    : undefined;
}

export function admissionFinding(subject: Subject, hasPod: boolean): Finding {
  const refusal = refusalOf(subject, hasPod);
  const namespace = code(subject.daemonSet.metadata.namespace ?? '');
  if (!refusal) return { result: 'passed', details: [`The namespace ${namespace} admits the Pod.`] };
  const cause = causeOf(refusal);
  return {
    result: 'failed',
    reason: refusalInBrief(refusal),
    details: [
      `The namespace ${namespace} refuses ${hasPod ? 'a new' : 'the'} Pod.`,
      sentence(cause.replaceAll('`', "'")),
    ],
    path: blamedField(subject.daemonSet, cause),
  };
}
