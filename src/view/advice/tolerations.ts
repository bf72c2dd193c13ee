import { daemonTolerations } from '../../cluster/placement';
import { formatTaint, isTolerated, tolerates } from '../../cluster/taints';
import type { core } from '../../cluster/types';
import { CONTROL_PLANE, fixing, inTemplate, isSlip, MASTER, type Remark, type Review } from './remark';

const withoutDomain = (key: string): string => key.slice(key.indexOf('/') + 1);

function areAlike(written: string, actual: string): boolean {
  if ([written, actual].every((key) => key === MASTER || key === CONTROL_PLANE)) return true;
  return isSlip(written, actual) || withoutDomain(written) === withoutDomain(actual);
}

/** A toleration that matches nothing, where it nearly matches a taint that keeps the Pod away. */
export function tolerationRemarks(review: Review): Remark[] {
  const taints = review.nodes.flatMap((node) => node.spec.taints ?? []);
  const all = daemonTolerations(review.spec);
  const barring = taints.filter((taint) => taint.effect !== 'PreferNoSchedule' && !isTolerated(taint, all));
  return (review.spec.tolerations ?? []).flatMap((toleration, index) => {
    const { key } = toleration;
    if (!key || taints.some((taint) => tolerates(toleration, taint))) return [];
    const taint = barring.find((each) => each.key === key) ?? barring.find((each) => areAlike(key, each.key));
    return taint ? nearMiss(review, toleration, index, taint) : [];
  });
}

function nearMiss(review: Review, toleration: core.Toleration, index: number, taint: core.Taint): Remark {
  const wrong = (['key', 'value', 'effect'] as const).filter((field) => {
    if (field === 'value' && toleration.operator === 'Exists') return false;
    return !(field === 'effect' && !toleration.effect) && (toleration[field] ?? '') !== (taint[field] ?? '');
  });
  const differences = wrong.map((field) => `its ${field} is "${toleration[field] ?? ''}", not "${taint[field] ?? ''}"`);
  const why =
    toleration.key === MASTER && taint.key === CONTROL_PLANE
      ? 'Kubernetes has replaced the master key'
      : differences.join(', and ');
  const at = (field: string): Remark['path'] => inTemplate('tolerations', index, field);
  const edits = wrong.map((field): [Remark['path'], string | undefined] => [at(field), taint[field]]);
  // Only a NoExecute toleration may have a time limit.
  if (taint.effect !== 'NoExecute') edits.push([at('tolerationSeconds'), undefined]);
  return {
    path: at(wrong[0] ?? 'key'),
    severity: 'warning',
    message: `This does not tolerate the taint ${formatTaint(taint)}: ${why}.`,
    fix: fixing(review, `Tolerate ${formatTaint(taint)}`, ...edits),
  };
}
