// The commands behind the diagram's buttons.
import { shellWord } from '../../base/shell-word';
import type { NodeView } from '../../protocol/diagram';

function command(...words: (string | false)[]): string {
  return words.flatMap((word) => (word === false ? [] : shellWord(word))).join(' ');
}

const keyOf = (pair: string): string => pair.split('=')[0] ?? '';

export const ADD_NODE = 'lab node add';

/** As typed. Labels and taints are separated by commas or spaces. */
export type NewNodes = Record<'count' | 'size' | 'pool' | 'labels' | 'taints', string>;

export function addNodes({ count, size, pool, labels, taints }: NewNodes): string {
  const words = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);
  return command(
    ...`${ADD_NODE} --count ${Number(count)} --size ${size}`.split(' '),
    ...(pool.trim() ? ['--pool', pool.trim()] : []),
    ...words(labels).flatMap((label) => ['--label', label]),
    ...words(taints).flatMap((taint) => ['--taint', taint.includes(':') ? taint : `${taint}:NoSchedule`]),
  );
}

/** `pair` is `key=value`. */
export function addLabel(node: NodeView, pair: string): string {
  const exists = node.labels.some(({ key }) => key === keyOf(pair));
  return command('kubectl', 'label', 'node', node.name, pair, exists && '--overwrite');
}

export function removeLabel(node: NodeView, key: string): string {
  return command('kubectl', 'label', 'node', node.name, `${key}-`);
}

/** `pair` is `key=value`, or a key alone. */
export function addTaint(node: NodeView, pair: string, effect: string): string {
  const exists = node.taints.some((taint) => taint.key === keyOf(pair) && taint.effect === effect);
  return command('kubectl', 'taint', 'node', node.name, `${pair}:${effect}`, exists && '--overwrite');
}

export function removeTaint(node: NodeView, { key, effect }: NodeView['taints'][number]): string {
  return command('kubectl', 'taint', 'node', node.name, `${key}:${effect}-`);
}

export function deletePod(namespace: string, name: string): string {
  return command('kubectl', 'delete', 'pod', name, '-n', namespace);
}

/** By the name of its button. */
export function nodeCommands({ name, cordoned, powered, status }: NodeView): [label: string, command: string][] {
  return [
    cordoned ? ['Uncordon', command('kubectl', 'uncordon', name)] : ['Cordon', command('kubectl', 'cordon', name)],
    ['Drain', command('kubectl', 'drain', name, '--ignore-daemonsets')],
    (powered ?? status === 'Ready')
      ? ['Stop', command('docker', 'stop', name)]
      : ['Start', command('docker', 'start', name)],
    ['Remove', command('lab', 'node', 'remove', name)],
  ];
}

const SHORTAGE_BUTTONS = [
  ['disk', 'Fill disk', 'Free disk'],
  ['memory', 'Fill memory', 'Free memory'],
] as const;

/** Each starts or ends one shortage, and keeps the others. */
export function pressureCommands({ name, shortOf = [] }: NodeView): [label: string, command: string][] {
  return SHORTAGE_BUTTONS.map(([shortage, fill, free]) => {
    const isShort = shortOf.includes(shortage);
    const next = isShort ? shortOf.filter((each) => each !== shortage) : [...shortOf, shortage];
    return [isShort ? free : fill, command('lab', 'node', 'pressure', name, ...next, next.length === 0 && 'none')];
  });
}
