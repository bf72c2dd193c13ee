import { own } from '../../base/json';
import { matchesNodeAffinity, place, type RequirementCheck } from '../../cluster/placement';
import type { Node } from '../../cluster/types';
import { apart, CONTROL_PLANE, fixing, inTemplate, isSlip, MASTER, type Remark, type Review } from './remark';

interface Label {
  key: string;
  value: string;
}

/** A selector or an affinity that leaves no node. */
export function selectionRemarks(review: Review): Remark[] {
  const { nodes, spec } = review;
  if (nodes.length === 0 || nodes.some((node) => matchesNodeAffinity(node, spec))) return [];
  const checksByNode = nodes.map((node) =>
    place(node, spec).gates.flatMap((gate) =>
      gate.name === 'nodeSelector' || (gate.name === 'affinity' && !gate.passed) ? gate.checks : [],
    ),
  );
  const hopeless = (checksByNode[0] ?? []).filter(
    ({ operator, path }, index) =>
      ['In', 'Exists'].includes(operator) &&
      !path.includes('matchFields') &&
      checksByNode.every((checks) => checks[index]?.passed === false),
  );
  if (hopeless.length > 0) return hopeless.map((check) => missingLabel(review, check));
  const message = 'No node meets all of these conditions at once, so DESIRED will be 0.';
  return [{ path: inTemplate(spec.nodeSelector ? 'nodeSelector' : 'affinity'), severity: 'warning', message }];
}

/** An affinity that means to keep off the control plane, by a label that it no longer has. */
export function vainExclusions(review: Review): Remark[] {
  const hasLabel = (key: string): boolean =>
    review.nodes.some(({ metadata }) => own(metadata.labels, key) !== undefined);
  if (hasLabel(MASTER) || !hasLabel(CONTROL_PLANE)) return [];
  const required = 'requiredDuringSchedulingIgnoredDuringExecution';
  const terms = review.spec.affinity?.nodeAffinity?.[required]?.nodeSelectorTerms ?? [];
  return terms.flatMap(({ matchExpressions = [] }, term) => {
    const index = matchExpressions.findIndex(({ key, operator }) => key === MASTER && operator === 'DoesNotExist');
    if (index < 0 || matchExpressions.some(({ key }) => key === CONTROL_PLANE)) return [];
    const path = inTemplate(
      'affinity',
      'nodeAffinity',
      required,
      'nodeSelectorTerms',
      term,
      'matchExpressions',
      index,
      'key',
    );
    const message = `This rules out no node: Kubernetes has replaced the master key with ${CONTROL_PLANE}.`;
    return { path, severity: 'warning', message, fix: fixing(review, `Use ${CONTROL_PLANE}`, [path, CONTROL_PLANE]) };
  });
}

function missingLabel(review: Review, check: RequirementCheck): Remark {
  const { key, values, path } = check;
  const wanted = values.length > 0 ? `${key}=${values.join(' or ')}` : key;
  const remark = { path: inTemplate(...path), severity: 'warning' as const };
  const problem = `No node has the label ${wanted}, so DESIRED will be 0.`;
  if (key === MASTER && review.nodes.some(({ metadata }) => own(metadata.labels, CONTROL_PLANE) !== undefined)) {
    const message = `${problem} Kubernetes has replaced that key with ${CONTROL_PLANE}.`;
    return { ...remark, message, fix: relabel(review, check, { key: CONTROL_PLANE, value: '' }) };
  }
  const nearest = nearestLabel(review.nodes, check);
  if (!nearest) return { ...remark, message: `${problem} To give a node the label, use kubectl label node.` };
  const slip =
    isSlip(key, nearest.key) && (values.length === 0 || values.some((value) => isSlip(value, nearest.value)));
  const message = `${problem} The nearest is ${nearest.key}=${nearest.value}.`;
  return { ...remark, message, fix: slip ? relabel(review, check, nearest) : undefined };
}

function nearestLabel(nodes: Node[], { key, values }: RequirementCheck): Label | undefined {
  const score = (label: Label): number =>
    apart(key, label.key) + (values.length > 0 ? apart(values[0] ?? '', label.value) : 0);
  const isNear = (label: Label): boolean =>
    apart(key, label.key) <= Math.max(2, key.length / 4) || (label.value !== '' && values.includes(label.value));
  const labels = new Map(
    nodes
      .flatMap(({ metadata }) => Object.entries(metadata.labels ?? {}))
      .map(([key, value]) => [`${key}=${value}`, { key, value }]),
  );
  return [...labels.values()].filter(isNear).sort((a, b) => score(a) - score(b))[0];
}

function relabel(review: Review, { key, values, path }: RequirementCheck, label: Label): Remark['fix'] {
  const title = `Use ${label.key}${values.length > 0 ? `=${label.value}` : ''}`;
  const at = inTemplate(...path);
  if (path[0] === 'nodeSelector') {
    const old: [typeof at, undefined][] = key === label.key ? [] : [[at, undefined]];
    return fixing(review, title, ...old, [inTemplate('nodeSelector', label.key), label.value]);
  }
  const slipped = Math.max(
    0,
    values.findIndex((value) => isSlip(value, label.value)),
  );
  return fixing(
    review,
    title,
    [[...at, 'key'], label.key],
    [[...at, 'values'], values.length > 0 ? values.with(slipped, label.value) : undefined],
  );
}
