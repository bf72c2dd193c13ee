import { toJson } from '../go-format';
import type { core } from '../types';

/** What Kubernetes turns the digits 0 to 9 into, so that a hash never spells a word. */
const SAFE_DIGITS = '456789bcdf';

/** FNV-1a, written as Kubernetes writes it. The value differs from a real cluster's, which hashes Go's own structs. */
export function templateHash(template: core.PodTemplateSpec, collisionCount?: number): string {
  const text = toJson([template, collisionCount]);
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return String(hash >>> 0).replace(/\d/g, (digit) => SAFE_DIGITS.charAt(Number(digit)));
}

export function withLabels(template: core.PodTemplateSpec, labels: Record<string, string>): core.PodTemplateSpec {
  return { ...template, metadata: { ...template.metadata, labels: { ...template.metadata?.labels, ...labels } } };
}

/** A number, or a percentage of `total`. */
export function resolveCount(value: number | string | undefined, total: number, round: (n: number) => number): number {
  return typeof value === 'string' ? round((Number.parseInt(value, 10) * total) / 100) : (value ?? 0);
}
