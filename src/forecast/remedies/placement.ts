// The least that makes a DaemonSet want a Pod on some nodes. It only proposes: a copy of the cluster decides.

import { own, type Json } from '../../base/json';
import { place, type TermCheck } from '../../cluster/placement';
import { formatTaint } from '../../cluster/taints';
import type { core, Node } from '../../cluster/types';
import { code } from '../../view/findings';
import { isFargate } from '../../view/pools';
import { selectingKeys } from '../../view/nodes';
import type { Change, Edit } from './change';

/** A stand-in image runs anywhere, so no trial could show that the real one does. */
const PLATFORM = /^(beta\.)?kubernetes\.io\/(os|arch)$/;
/** Those of a node that is joining, failing or leaving, and of one that has no machine. */
const NOT_TO_TOLERATE =
  /^(node\.(cloudprovider\.)?kubernetes\.io\/|karpenter\.sh\/|virtual-kubelet\.io\/|ToBeDeletedByClusterAutoscaler$)/;
const MOST_VALUES = 5;
const REQUIRED = ['affinity', 'nodeAffinity', 'requiredDuringSchedulingIgnoredDuringExecution'];

type Requirement = core.NodeSelectorRequirement;

const labelOf = ({ metadata }: Node, key: string): string | undefined => own(metadata.labels, key);

function barringTaints(node: Node, spec: core.PodSpec): core.Taint[] {
  const gate = place(node, spec).gates.find((each) => each.name === 'taints');
  return gate?.checks.filter(({ passed }) => !passed).map(({ taint }) => taint) ?? [];
}

function termsOn(node: Node, spec: core.PodSpec): TermCheck[] {
  return place(node, spec).gates.find((gate) => gate.name === 'affinity')?.terms ?? [];
}

function couldRunOn(node: Node, spec: core.PodSpec): boolean {
  const isForPlatform = selectingKeys(spec).some((key) => PLATFORM.test(key) && key.endsWith('os'));
  const terms = termsOn(node, spec);
  return (
    !isFargate(node) &&
    (isForPlatform || labelOf(node, 'kubernetes.io/os') !== 'windows') &&
    Object.entries(spec.nodeSelector ?? {}).every(
      ([key, value]) => !PLATFORM.test(key) || labelOf(node, key) === value,
    ) &&
    (terms.length === 0 ||
      terms.some(({ checks }) => checks.every(({ key, passed }) => passed || !PLATFORM.test(key)))) &&
    !barringTaints(node, spec).some(({ key }) => NOT_TO_TOLERATE.test(key))
  );
}

/** The nodes' values of a label, unless one lacks it or they are too many to list. */
function valuesOf(nodes: Node[], key: string): string[] | undefined {
  const values = [...new Set(nodes.map((node) => labelOf(node, key)))];
  return values.length <= MOST_VALUES && values.every((value) => value !== undefined) ? values : undefined;
}

const sayIn = (key: string, values: string[]): string => code(`${key} in (${values.join(', ')})`);

/** The required terms, with the nearest of them loosened until `nodes` match it. */
function loosened(spec: core.PodSpec, nodes: Node[], phrases: string[]): core.NodeSelectorTerm[] {
  const terms = spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
  const failing = nodes.map((node) => termsOn(node, spec)).filter((each) => !each.some(({ passed }) => passed));
  if (terms.length === 0 || failing.length === 0) return terms;
  const failures = terms.map(({ matchExpressions = [] }, term) =>
    matchExpressions.filter((_, at) => failing.some((each) => !each[term]?.checks[at]?.passed)),
  );
  const costs = failures.map((failed) => (failed.some(({ key }) => PLATFORM.test(key)) ? Infinity : failed.length));
  const nearest = costs.indexOf(Math.min(...costs));
  const loosen = (requirement: Requirement): Requirement | [] => {
    if (!failures[nearest]?.includes(requirement)) return requirement;
    const { key, operator, values = [] } = requirement;
    const theirs = operator === 'In' && valuesOf(nodes, key);
    if (theirs) {
      const wider = [...new Set([...values, ...theirs])];
      phrases.push(`select ${sayIn(key, wider)}`);
      return { ...requirement, values: wider };
    }
    const left =
      operator === 'NotIn' ? values.filter((value) => !nodes.some((node) => labelOf(node, key) === value)) : [];
    phrases.push(left.length > 0 ? `avoid only ${sayIn(key, left)}` : `drop the affinity rule on ${code(key)}`);
    return left.length > 0 ? { ...requirement, values: left } : [];
  };
  const { matchExpressions = [], ...rest } = terms[nearest]!;
  const kept = matchExpressions.flatMap(loosen);
  // An empty term matches no node, where every node is meant.
  if (kept.length === 0 && !rest.matchFields?.length) return [];
  return terms.with(nearest, { ...rest, matchExpressions: kept });
}

function selectionEdits(spec: core.PodSpec, nodes: Node[], all: Node[], phrases: string[]): Edit[] {
  const selector = Object.entries(spec.nodeSelector ?? {});
  const widened: Requirement[] = [];
  const edits = selector.flatMap(([key, value]): Edit[] => {
    if (nodes.every((node) => labelOf(node, key) === value)) return [];
    const theirs = valuesOf(nodes, key);
    const isUsed = all.some((node) => labelOf(node, key) === value);
    const values = [...new Set([...(isUsed ? [value] : []), ...(theirs ?? [])])];
    if (!theirs) phrases.push(`drop the selector ${code(`${key}=${value}`)}`);
    else if (values.length === 1) {
      phrases.push(`select ${code(`${key}=${values[0]}`)} in place of ${code(value)}`);
      return [[['nodeSelector', key], values[0]!]];
    } else {
      // A nodeSelector takes one value for a key, so two take an affinity.
      phrases.push(`select ${sayIn(key, values)}`);
      widened.push({ key, operator: 'In', values });
    }
    return [[['nodeSelector', key], null]];
  });
  const isEmptied = edits.length > 0 && edits.filter(([, value]) => value === null).length === selector.length;
  const selectorEdits: Edit[] = isEmptied ? [[['nodeSelector'], null]] : edits;

  const said = phrases.length;
  const terms = loosened(spec, nodes, phrases);
  if (phrases.length === said && widened.length === 0) return selectorEdits;
  const nodeSelectorTerms = (terms.length > 0 || widened.length === 0 ? terms : [{}]).map(
    (term: core.NodeSelectorTerm) => ({ ...term, matchExpressions: [...(term.matchExpressions ?? []), ...widened] }),
  );
  if (nodeSelectorTerms.length > 0) return [...selectorEdits, [REQUIRED, { nodeSelectorTerms } as unknown as Json]];
  // Whatever would be left empty goes too.
  const { nodeAffinity = {}, ...others } = spec.affinity ?? {};
  const depth = Object.keys(nodeAffinity).length > 1 ? 3 : Object.keys(others).length > 0 ? 2 : 1;
  return [...selectorEdits, [REQUIRED.slice(0, depth), null]];
}

/** `all` are the cluster's nodes. */
export function placementChange(spec: core.PodSpec, excluded: Node[], all: Node[]): Change | undefined {
  const nodes = excluded.filter((node) => couldRunOn(node, spec));
  if (nodes.length === 0 || spec.nodeName) return undefined;
  const phrases: string[] = [];
  const edits = selectionEdits(spec, nodes, all, phrases);
  const taints = new Map(
    nodes.flatMap((node) => barringTaints(node, spec)).map((taint) => [formatTaint(taint), taint]),
  );
  if (taints.size > 0) {
    const added = [...taints.values()].map(({ key, value, effect }) =>
      value ? { key, operator: 'Equal', value, effect } : { key, operator: 'Exists', effect },
    );
    phrases.push(...[...taints.keys()].map((taint) => `tolerate ${code(taint)}`));
    // A patch replaces this list whole.
    edits.push([['tolerations'], [...(spec.tolerations ?? []), ...added] as Json]);
  }
  return edits.length > 0 ? { about: 'placement', phrases, edits } : undefined;
}
