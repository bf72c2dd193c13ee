import { own } from '../base/json';
import { formatTaint, TAINT, tolerates } from './taints';
import type { core, Node } from './types';

/** Where a field is in a Pod spec, such as `['tolerations', 0]`. In a DaemonSet, `spec.template.spec` comes first. */
export type SpecPath = (string | number)[];

export interface Check {
  passed: boolean;
  path: SpecPath;
  /** A few plain words with the actual values. */
  text: string;
}

/** One comparison with a label of the node or, in `matchFields`, with its name. */
export interface RequirementCheck extends Check {
  key: string;
  operator: string;
  values: string[];
  /** Missing when the node has no such label. */
  actual?: string;
}

/** A term passes when all of its requirements do, and one term is enough. */
export interface TermCheck {
  passed: boolean;
  path: SpecPath;
  checks: RequirementCheck[];
}

export interface TaintCheck extends Check {
  taint: core.Taint;
  toleration?: core.Toleration;
  /** The toleration is one that the controller adds to every daemon Pod. */
  automatic: boolean;
}

interface GateOf<Name extends string, C extends Check> extends Check {
  name: Name;
  /** False when there is nothing to check: the template lacks the field, or the node has no taints. */
  applies: boolean;
  checks: C[];
}

export type Gate =
  | GateOf<'nodeName', RequirementCheck>
  | GateOf<'nodeSelector', RequirementCheck>
  | (GateOf<'affinity', RequirementCheck> & { terms: TermCheck[] })
  | GateOf<'taints', TaintCheck>;

export interface Placement {
  /** The node should have a Pod, so one is created if it has none. */
  shouldRun: boolean;
  /** A Pod that is already there may stay. Only a NoSchedule taint makes the two differ. */
  shouldStay: boolean;
  /** Always nodeName, nodeSelector, affinity and taints, in that order. */
  gates: Gate[];
}

const REQUIRED_AFFINITY: SpecPath = ['affinity', 'nodeAffinity', 'requiredDuringSchedulingIgnoredDuringExecution'];

/** Whether a DaemonSet with this Pod spec belongs on the node, and why. */
export function place(node: Node, spec: core.PodSpec): Placement {
  const selection = [nodeNameGate(node, spec), nodeSelectorGate(node, spec), affinityGate(node, spec)];
  const taints = taintGate(node, spec);
  const selected = selection.every((gate) => gate.passed);
  return {
    shouldRun: selected && taints.passed,
    shouldStay: selected && taints.checks.every((check) => check.passed || check.taint.effect !== 'NoExecute'),
    gates: [...selection, taints],
  };
}

/** What the first failed gate says. */
export function whyNot({ gates }: Placement): string | undefined {
  return gates.find((gate) => !gate.passed)?.text;
}

/** The nodeSelector and the required node affinity, as the scheduler and the kubelet check them. */
export function matchesNodeAffinity(node: Node, spec: core.PodSpec): boolean {
  return nodeSelectorGate(node, spec).passed && affinityGate(node, spec).passed;
}

export function matchesNodeTerm(node: Node, term: core.NodeSelectorTerm): boolean {
  return checkTerm(node, term, []).passed;
}

/** The template's tolerations, with those that the controller adds so that daemons outlast a node's troubles. */
export function daemonTolerations(spec: core.PodSpec): core.Toleration[] {
  const tolerations = [...(spec.tolerations ?? [])];
  for (const added of automaticTolerations(spec)) {
    const same = (each: core.Toleration): boolean =>
      each.key === added.key && each.effect === added.effect && each.operator === added.operator && !each.value;
    // Replacing a like toleration is what discards its tolerationSeconds.
    if (!tolerations.some(same)) tolerations.push(added);
    else tolerations.forEach((each, index) => same(each) && (tolerations[index] = added));
  }
  return tolerations;
}

function automaticTolerations(spec: core.PodSpec): core.Toleration[] {
  const noSchedule: string[] = [TAINT.diskPressure, TAINT.memoryPressure, TAINT.pidPressure, TAINT.unschedulable];
  if (spec.hostNetwork) noSchedule.push(TAINT.networkUnavailable);
  return [
    ...[TAINT.notReady, TAINT.unreachable].map((key) => ({ effect: 'NoExecute', key, operator: 'Exists' })),
    ...noSchedule.map((key) => ({ effect: 'NoSchedule', key, operator: 'Exists' })),
  ];
}

function nodeNameGate(node: Node, { nodeName }: core.PodSpec): Gate {
  const path = ['nodeName'];
  const checks = nodeName ? [checkName(node, { key: 'metadata.name', operator: 'In', values: [nodeName] }, path)] : [];
  return gateOf('nodeName', path, checks, 'no nodeName');
}

function nodeSelectorGate(node: Node, { nodeSelector = {} }: core.PodSpec): Gate {
  const checks = Object.entries(nodeSelector).map(([key, value]) =>
    checkLabel(node, { key, operator: 'In', values: [value] }, ['nodeSelector', key]),
  );
  return gateOf('nodeSelector', ['nodeSelector'], checks, 'no nodeSelector');
}

function affinityGate(node: Node, spec: core.PodSpec): Gate {
  const required = spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  const terms = (required?.nodeSelectorTerms ?? []).map((term, index) =>
    checkTerm(node, term, [...REQUIRED_AFFINITY, 'nodeSelectorTerms', index]),
  );
  const checks = terms.flatMap((term) => term.checks);
  const gate = { name: 'affinity' as const, applies: required !== undefined, path: REQUIRED_AFFINITY, terms, checks };
  if (!required) return { ...gate, passed: true, text: 'no required node affinity' };
  const match = terms.find((term) => term.passed);
  if (match) return { ...gate, passed: true, path: match.path, text: sayAll(match.checks) };
  const failures = terms.flatMap((term) => term.checks.find((check) => !check.passed) ?? []);
  const text = failures.map((check) => check.text).join(', or ') || 'an empty term matches no node';
  return { ...gate, passed: false, path: failures[0]?.path ?? gate.path, text };
}

function taintGate(node: Node, spec: core.PodSpec): GateOf<'taints', TaintCheck> {
  const checks = (node.spec.taints ?? []).map((taint) => checkTaint(taint, spec));
  const gate = gateOf('taints', ['tolerations'], checks, 'no taints');
  const evicting = checks.find((check) => !check.passed && check.taint.effect === 'NoExecute');
  return evicting ? { ...gate, text: evicting.text } : gate;
}

function gateOf<N extends string, C extends Check>(name: N, path: SpecPath, checks: C[], unused: string): GateOf<N, C> {
  const failed = checks.find((check) => !check.passed);
  const applies = checks.length > 0;
  const text = failed?.text ?? (applies ? sayAll(checks) : unused);
  return { name, applies, passed: !failed, path: failed?.path ?? path, text, checks };
}

const sayAll = (checks: Check[]): string => checks.map((check) => check.text).join(', ');

function checkTaint(taint: core.Taint, spec: core.PodSpec): TaintCheck {
  const name = formatTaint(taint);
  const check = { taint, automatic: false, passed: true, path: ['tolerations'] };
  const index = spec.tolerations?.findIndex((toleration) => tolerates(toleration, taint)) ?? -1;
  if (index >= 0)
    return { ...check, toleration: spec.tolerations?.[index], path: ['tolerations', index], text: `tolerates ${name}` };
  const toleration = automaticTolerations(spec).find((each) => tolerates(each, taint));
  if (toleration) return { ...check, toleration, automatic: true, text: `every daemon Pod tolerates ${name}` };
  if (taint.effect === 'PreferNoSchedule') return { ...check, text: `${name} is only a preference` };
  return { ...check, passed: false, text: `taint ${name} is not tolerated` };
}

function checkTerm(node: Node, term: core.NodeSelectorTerm, path: SpecPath): TermCheck {
  const checks = [
    ...(term.matchExpressions ?? []).map((each, index) => checkLabel(node, each, [...path, 'matchExpressions', index])),
    ...(term.matchFields ?? []).map((each, index) => checkName(node, each, [...path, 'matchFields', index])),
  ];
  return { passed: checks.length > 0 && checks.every((check) => check.passed), path, checks };
}

function checkName(node: Node, requirement: core.NodeSelectorRequirement, path: SpecPath): RequirementCheck {
  const { key, operator, values = [] } = requirement;
  const actual = node.metadata.name;
  const passed = satisfies(actual, operator, values);
  const text = passed
    ? `is named ${actual}`
    : `${operator === 'In' ? 'must' : 'must not'} be named ${values.join(' or ')}`;
  return { key, operator, values, actual, passed, path, text };
}

function checkLabel(node: Node, requirement: core.NodeSelectorRequirement, path: SpecPath): RequirementCheck {
  const { key, operator, values = [] } = requirement;
  const actual = own(node.metadata.labels, key);
  const passed = satisfies(actual, operator, values);
  const has = actual === undefined ? `has no label ${key}` : `has ${key}=${actual}`;
  const text = passed ? has : `needs ${sayRequirement(key, operator, values)} but ${has}`;
  return { key, operator, values, actual, passed, path, text };
}

function sayRequirement(key: string, operator: string, values: string[]): string {
  if (operator === 'Exists') return `the label ${key}`;
  if (operator === 'DoesNotExist') return `no label ${key}`;
  if (operator === 'Gt' || operator === 'Lt') return `${key} ${operator === 'Gt' ? '>' : '<'} ${values[0]}`;
  if (values.length === 1) return `${key}${operator === 'In' ? '=' : '!='}${values[0]}`;
  return `${key} ${operator === 'In' ? 'in' : 'notin'} (${values.join(', ')})`;
}

const integer = (text = ''): number => (/^[+-]?\d+$/.test(text) ? Number(text) : NaN);

function satisfies(actual: string | undefined, operator: string, values: string[]): boolean {
  switch (operator) {
    case 'In':
      return actual !== undefined && values.includes(actual);
    case 'NotIn':
      return actual === undefined || !values.includes(actual);
    case 'Exists':
      return actual !== undefined;
    case 'DoesNotExist':
      return actual === undefined;
    case 'Gt':
      return integer(actual) > integer(values[0]);
    case 'Lt':
      return integer(actual) < integer(values[0]);
    default:
      return false;
  }
}
