// The text of each box of the flowchart, cut to the layout's width and number of lines.
import type { DaemonSetView, DiagramView, NodeChange, NodeView, PodView } from '../../protocol/diagram';
import { fit, textWidth, wrap } from './fit-text';
import type { Layout } from './layout';
import * as say from './wording';

export interface Line {
  text: string;
  /** `preview` is about what Apply would do. */
  style?: 'title' | 'preview';
}

const NOT_CREATED = 'does not exist until you apply';

const plain = (width: number, ...wordings: string[]): Line => ({ text: fit(wordings, width) });
const title = (width: number, ...wordings: string[]): Line => ({ text: fit(wordings, width, true), style: 'title' });
const shortenable = (text: string): string[] => [text, say.withoutDomains(text)];

export function daemonSetCard(daemonSet: DaemonSetView | undefined, layout: Layout, nodeCount: number): Line[] {
  if (!daemonSet) return [title(layout.textWidth, 'No DaemonSet'), plain(layout.textWidth, 'Apply one to see it here')];
  const { key, name, namespace, counts, deleting } = daemonSet;
  const words = counts ? say.countWords(counts) : [NOT_CREATED];
  const style = counts ? undefined : 'preview';
  const flag = deleting ? 'being deleted' : counts?.misscheduled ? `misscheduled ${counts.misscheduled}` : '';
  if (layout.direction === 'LR') {
    const width = layout.textWidth;
    const rest = [...words, flag].map((text): Line => ({ ...plain(width, text), style }));
    return [plain(width, 'DaemonSet'), title(width, name), plain(width, `namespace ${namespace}`, namespace), ...rest];
  }
  const room = Math.max(3, nodeCount) * layout.textWidth;
  const summary = fit([words.join(' · '), words.filter((_, index) => index !== 1 && index !== 4).join(' · ')], room);
  // The counts set the box's width, and digits are all as wide as each other.
  const width = counts ? textWidth(summary) * 0.95 : room;
  const suffix = flag && ` · ${flag}`;
  return [title(width, `DaemonSet ${key}${suffix}`, key + suffix, name + suffix), { text: summary, style }];
}

export function nodeCard(view: DiagramView, node: NodeView, { textWidth: width, nodeLines }: Layout): Line[] {
  const allFit = view.nodes.every(({ name }) => textWidth(name, true) <= width);
  const short = say.shortName(view, node);
  const headline = say.nodeHeadline(node);
  if (nodeLines === 1) return [plain(width, `${short} ${headline}`)];

  const taints = node.taints.toSorted((a, b) => Number(a.tolerated ?? 0) - Number(b.tolerated ?? 0)).map(say.taintText);
  const labels = node.labels.filter((label) => label.relevant).map(say.labelText);
  const others = node.otherPodCount > 0 ? [say.otherPodsText(node)] : [];
  const facts = [
    ...taints.map((text) => plain(width, ...shortenable(`taint ${text}`), say.withoutDomains(text))),
    ...labels.map((text) => plain(width, ...shortenable(text))),
    ...others.map((text) => plain(width, `+ ${text}`, `+ ${text.replace(/of \w+ /, 'of ')}`)),
  ];
  const shown = facts.slice(0, nodeLines - 2);
  const last = shown.at(-1);
  if (last && facts.length > shown.length) {
    const more = ` +${facts.length - shown.length}`;
    last.text = fit([last.text], width - textWidth(more)) + more;
  }
  const troubles = say.nodeTroubles(node).join(', ');
  const headlines = troubles ? [headline, `${headline[0]} ${troubles}`] : [headline];
  return [title(width, allFit ? node.name : short), plain(width, ...(node.verdict ? headlines : [headline])), ...shown];
}

export function podCard(node: NodeView, change: NodeChange | undefined, layout: Layout): Line[] {
  const { textWidth: width, podLines: count } = layout;
  const reason = node.verdict?.reason;
  const pod = node.pods.at(-1);
  if (count <= 2) return briefPodCard(node, change, layout);

  const note = (room: number): Line[] => {
    if (change) return changeLines(change, width, room);
    return reason ? wrap(shortenable(reason), width, room).map((text) => ({ text })) : [];
  };
  if (!pod) return [title(width, `${say.POD_MARKS[say.slotTone(node)]} No Pod`), ...note(count - 1)];
  if (node.pods.length > 1) {
    const both = node.pods.slice(-2).flatMap((each) => {
      const status = plain(width, `${say.podHeadline(each)} (${each.old ? 'old' : 'new'})`, say.podHeadline(each));
      return count < 4 ? [status] : [podName(each, width), status];
    });
    const rest = note(count - both.length);
    return [...both, ...(rest.length > 0 ? rest : [plain(width, ...imageWordings(pod, ''))])].slice(0, count);
  }

  const status = plain(width, ...statusWordings(pod));
  const image = plain(width, ...imageWordings(pod, pod.old ? ' (old)' : ''));
  if (count === 3) return [podName(pod, width), status, note(1)[0] ?? image];
  const notes = note(Math.max(2, count - 3));
  if (4 + notes.length > count)
    return [...[podName(pod, width), status, image].slice(0, count - notes.length), ...notes];
  const revision = plain(width, say.revisionText(pod));
  return [podName(pod, width), status, plain(width, ...imageWordings(pod, '')), revision, ...notes];
}

function briefPodCard(node: NodeView, change: NodeChange | undefined, { textWidth: width, podLines }: Layout): Line[] {
  const pod = node.pods.at(-1);
  const mark = say.POD_MARKS[say.slotTone(node)];
  const reason = say.withoutDomains(node.verdict?.reason ?? '');
  const preview = change && changeLines(change, width, 1)[0];
  if (podLines === 1) {
    if (preview) return [preview];
    if (!pod) return [plain(width, `${mark} ${reason || 'No Pod'}`)];
    const status = `${say.podHeadline(pod)}${pod.old ? ' (old)' : ''}`;
    return [plain(width, `${status} · ${imageWordings(pod, '').at(-1)}`, status)];
  }
  const detail = pod && !reason ? imageWordings(pod, pod.old ? ' (old)' : '') : [reason];
  return [title(width, pod ? say.podHeadline(pod) : `${mark} No Pod`), preview ?? plain(width, ...detail)];
}

/** A long name keeps its end, which is what tells Pods apart. */
function podName({ name }: PodView, width: number): Line {
  const suffix = name.slice(-6);
  if (textWidth(name, true) <= width) return title(width, name);
  return title(width, fit([name.slice(0, -6)], width - textWidth(suffix, true), true) + suffix);
}

function statusWordings(pod: PodView): string[] {
  const headline = say.podHeadline(pod);
  const restarts = pod.restarts > 0 ? `, ${say.plural(pod.restarts, 'restart')}` : '';
  return [`${headline} ${pod.ready}${restarts}`, `${headline} ${pod.ready}`, headline];
}

function imageWordings({ images }: PodView, suffix: string): string[] {
  const first = images[0] ?? '';
  const more = images.length > 1 ? ` +${images.length - 1}` : '';
  return [images.join(', '), first + more, first.slice(first.lastIndexOf('/') + 1) + more].map((text) => text + suffix);
}

function changeLines({ action, reason }: NodeChange, width: number, room: number): Line[] {
  const { mark, verb } = say.CHANGES[action];
  const detail = room > 1 ? wrap(shortenable(reason), width, room - 1) : [];
  const lines = [fit([`${mark} Apply ${verb}`, `${mark} ${verb}`], width), ...detail];
  return lines.map((text) => ({ text, style: 'preview' }));
}
