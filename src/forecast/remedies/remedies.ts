// The smallest changes that give some nodes a ready Pod. Only what worked on a copy of the cluster is offered.

import { plural } from '../../base/plural';
import { shellWord } from '../../base/shell-word';
import { podSpecOf } from '../../cluster/controllers/daemonset/daemon-pods';
import { place } from '../../cluster/placement';
import { controllerOf, keyOf, type Node } from '../../cluster/types';
import type { WorldSnapshot } from '../../cluster/world';
import { toYaml } from '../../kubectl/printers/yaml';
import type { GapSource, Remedy } from '../../protocol/groups';
import type { Draft } from '../../view/draft';
import { sentence } from '../../view/findings';
import { ownerOf } from '../../view/nodes';
import type { Subject } from '../../view/subject';
import type { Copy } from '../forecast';
import { list } from '../words';
import { attempt, type Attempt } from './attempt';
import { changedFile, patchCommand, patchOf, type Change } from './change';
import { placementChange } from './placement';
import { roomChanges } from './room';

export interface Question {
  source: GapSource;
  /** The DaemonSet, as `namespace/name`. */
  key: string;
  nodes: string[];
  /** For the source `file`, what is applied. For `cluster`, a file that agrees with it and may take the change too. */
  draft?: Required<Draft>;
  /** Apply's `-n`. */
  namespace?: string;
}

interface Tried extends Attempt {
  changes: Change[];
}

const MOST_VICTIMS = 3;
const FILE_ON_COPY = '/tmp/remedy.yaml';

const wants = ({ daemonSet }: Subject, node: Node): boolean => place(node, podSpecOf(daemonSet)).shouldRun;

function nextChanges({ subject, lacking, changes }: Tried): Change[] {
  const excluded = lacking.filter((node) => !wants(subject, node));
  const placement = placementChange(podSpecOf(subject.daemonSet), excluded, subject.api.list('Node'));
  const next = placement && changes.length === 0 ? [placement] : roomChanges(subject, lacking);
  return next.filter(({ about }) => !changes.some((made) => made.about === about));
}

function victimsOf({ subject, preempted }: Tried): string {
  const names = new Set(preempted.map((pod) => (controllerOf(pod) ? ownerOf(subject.api, pod) : keyOf(pod))));
  return names.size > MOST_VICTIMS ? `of ${names.size} workloads` : list([...names]);
}

function effectOf(before: Tried, after: Tried, { source, nodes }: Question): string {
  const { length: count } = after.covered;
  const which =
    count < nodes.length ? `${count} of the ${nodes.length}` : (['the node', 'both'][count - 1] ?? `all ${count}`);
  const own = new Set(nodes);
  const others = after.subject.api.list('Node').filter(({ metadata }) => !own.has(metadata.name));
  const gained = others.filter((node) => wants(after.subject, node) && !wants(before.subject, node)).length;
  // A new template rolls out, and a Pod that only stayed behind a NoSchedule taint is not created again.
  const rolls = source === 'cluster' && after.subject.daemonSet.spec.updateStrategy?.type !== 'OnDelete';
  const running = rolls ? others.filter(({ metadata }) => before.subject.pods.has(metadata.name)) : [];
  const replaced = running.filter((node) => wants(after.subject, node)).length;
  const preempted = after.preempted.length - before.preempted.length;
  const also = [
    gained > 0 && `takes in ${plural(gained, 'other node')}`,
    preempted > 0 && `preempts ${plural(preempted, 'Pod')} (${victimsOf(after)})`,
    replaced > 0 && `replaces ${plural(replaced, 'Pod')} elsewhere`,
    running.length > replaced && `removes ${plural(running.length - replaced, 'Pod')} that would not be created again`,
  ].filter((phrase) => phrase !== false);
  return [
    `On a copy of the cluster, ${which} got a ready Pod.`,
    ...(also.length > 0 ? [`It also ${list(also)}.`] : []),
    ...after.changes.flatMap(({ caveat }) => caveat ?? []),
  ].join(' ');
}

export async function findRemedies(copy: Copy, world: WorldSnapshot, question: Question): Promise<Remedy[]> {
  const { source, key, nodes, draft, namespace } = question;
  const fileWith = (changes: Change[]): Remedy['file'] =>
    draft && changes.length > 0 ? changedFile(draft, key, changes) : undefined;

  async function tryOut(changes: Change[]): Promise<Tried | undefined> {
    const lab = await copy(world);
    const file = source === 'file' ? fileWith(changes) : undefined;
    const commands = changes.length > 0 && !file ? [patchCommand(key, changes)] : [];
    if (source === 'file') {
      lab.workstation.fs.write(FILE_ON_COPY, file?.text ?? draft?.text ?? '');
      commands.unshift(`kubectl apply -f ${FILE_ON_COPY}${namespace ? ` -n ${shellWord(namespace)}` : ''}`);
    }
    const result = await attempt(lab, commands.join(' && ') || 'true', key, nodes);
    return result && { ...result, changes };
  }

  /** One obstacle may hide another, so a change is built on for as long as that covers more nodes. */
  async function improve(tried: Tried): Promise<Tried[]> {
    const better: Tried[] = [];
    for (const change of nextChanges(tried)) {
      const next = await tryOut([...tried.changes, change]);
      const found = next ? await improve(next) : [];
      better.push(...found.filter(({ covered }) => covered.length > tried.covered.length));
    }
    return better.length > 0 ? better : [tried];
  }

  const before = await tryOut([]);
  if (!before) return [];
  const found = (await improve(before)).filter((each) => each !== before);
  return found
    .sort((a, b) => b.covered.length - a.covered.length)
    .map((after) => {
      const { changes, covered } = after;
      const file = fileWith(changes);
      return {
        title: sentence(list(changes.flatMap(({ phrases }) => phrases))).slice(0, -1),
        effect: effectOf(before, after, question),
        nodes: covered.map(({ metadata }) => metadata.name),
        patch: toYaml(patchOf(changes)),
        ...(source === 'cluster' && { command: patchCommand(key, changes) }),
        ...(file && { file }),
      };
    });
}
