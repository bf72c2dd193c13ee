import type { Random } from '../base/random';
import type { CheckData, Lead, Task } from '../protocol/lesson';
import type { Agent, Baseline } from './baseline';

/** What people notice: no Pod anywhere, none that is ready on one node, a release that stalls, or a Pod that stays. */
export type Symptom = { type: 'everywhere' | 'rollout' | 'lingering' } | { type: 'node'; node: string };

/** Its conditions hold while the nudge is true, the cause is still there, and no other fault hides it. */
export interface Sign extends Omit<Lead, 'hints'> {
  /** Points the way without naming the cause. */
  nudge: string;
}

/** The Pods of other workloads that a fault takes down on a node. With none named, it is all of them. */
export interface Harm {
  node: string;
  workloads?: string[];
  /** There is a valid repair that does not bring them back. */
  mayStay?: boolean;
}

export interface Fault {
  title: string;
  /** True whatever other faults there are, so it tells no story that one of them could have changed. */
  cause: string;
  symptom: Symptom;
  /** Commands that run before the release. */
  breaks?: string[];
  /** A slip in the release's manifest, which its fix takes back. Each text occurs once in the file. */
  slip?: { right: string; wrong: string };
  sign: Sign;
  /** Commands that show the cause, each with something that it prints while the sign holds. */
  evidence: { run: string; shows: string }[];
  remedy: string;
  fix?: string[];
  /** Checks that hold from the start, on what the fault brought with it. */
  keeps?: CheckData[];
  /** Checks that a workload which the fault brought with it is healthy enough. */
  spares?: CheckData[];
  harm?: Harm;
  /** A node where a displaced Pod may be waiting for the agent's room, even after a valid repair. */
  crowds?: string;
  /** Checks that the cause is gone too. They are judged once the symptom is, so their messages give nothing away. */
  cured?: CheckData[];
  /** Tempting ways round it that must be refused, and other repairs that must pass, while this is the only fault. */
  shortcuts?: Task['wrong'];
  alternatives?: string[];
}

export interface Draw {
  baseline: Baseline;
  random: Random;
  /** A worker that has no other fault, and is not the reserved one. */
  node: string;
}

export interface FaultKind {
  name: string;
  /** Two faults that claim the same thing would undo, or stand in for, each other, so no drill has both. */
  claims: string[];
  make(draw: Draw): Fault;
}

export const inNamespace = ({ namespace }: Agent, command: string): string => `kubectl ${command} -n ${namespace}`;

export const keyOf = ({ namespace, agent }: Agent): string => `${namespace}/${agent}`;

export function podsOn(baseline: Agent, verb: string, node: string): string {
  return `${inNamespace(baseline, `${verb} pods`)} --field-selector spec.nodeName=${node}`;
}

/** Shows the scheduler's reasons from the Pods' status, since its events are kept for only an hour. */
export function whyPending(baseline: Baseline): string {
  const pending = inNamespace(baseline, 'get pods --field-selector status.phase=Pending');
  return `${pending} -o custom-columns='NAME:.metadata.name,WHY:.status.conditions[*].message'`;
}

/** Applies a JSON patch to the agent's Pod spec. With no value, it removes the field. */
export function patching(baseline: Agent, path: string, value?: unknown): string {
  const patch = [{ op: value === undefined ? 'remove' : 'add', path: `/spec/template/spec/${path}`, value }];
  return `${inNamespace(baseline, `patch daemonset ${baseline.agent}`)} --type json -p '${JSON.stringify(patch)}'`;
}

/** A check on the agent's DaemonSet. */
export function ofDaemonSet({ agent, namespace }: Agent, check: CheckData): CheckData {
  return { get: `daemonset/${agent}`, namespace, ...check };
}

/** Swaps two neighbouring letters, as a hurried typist does. */
export function mistype(word: string, random: Random): string {
  const places = Array.from({ length: word.length - 2 }, (_, index) => index + 1);
  const at = random.pick(places.filter((index) => word[index] !== word[index + 1]));
  return word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2);
}
