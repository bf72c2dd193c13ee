import { formatSelector } from '../../cluster/api/selectors';
import type { core, Pod } from '../../cluster/types';
import { labelPairs, orNone } from '../printers/tables/column';
import { describeContainer } from './containers';
import { Description, sortedBy } from './description';
import { describeVolume } from './volumes';

/** A template's headings are indented further than a Pod's, but the details below them are indented alike. */
function describeNamed<T extends { name: string }>(
  out: Description,
  inTemplate: boolean,
  title: string,
  items: readonly T[],
  describe: (out: Description, item: T) => void,
): void {
  out.indented(inTemplate ? 2 : 0).line(`${title}:`);
  for (const item of items) {
    out.indented(inTemplate ? 3 : 2).line(`${item.name}:`);
    describe(out.indented(4), item);
  }
}

export function describeContainers(out: Description, spec: core.PodSpec, pod?: Pod): void {
  const describe = (details: Description, container: core.Container): void =>
    describeContainer(details, container, pod);
  if (spec.initContainers?.length) describeNamed(out, !pod, 'Init Containers', spec.initContainers, describe);
  describeNamed(out, !pod, 'Containers', spec.containers, describe);
  if (spec.ephemeralContainers) describeNamed(out, !pod, 'Ephemeral Containers', spec.ephemeralContainers, describe);
}

export function describeVolumes(out: Description, { volumes = [] }: core.PodSpec, inTemplate: boolean): void {
  if (volumes.length > 0) describeNamed(out, inTemplate, 'Volumes', volumes, describeVolume);
  else out.indented(inTemplate ? 2 : 0).fields({ Volumes: '<none>' });
}

function tolerationText({ key = '', value, effect, operator, tolerationSeconds }: core.Toleration): string {
  return [
    key + (value ? `=${value}` : '') + (effect ? `:${effect}` : ''),
    operator === 'Exists' && !value ? 'op=Exists' : '',
    tolerationSeconds === undefined ? '' : `for ${tolerationSeconds}s`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describePlacement(out: Description, { nodeSelector, tolerations }: core.PodSpec): void {
  out.list('Node-Selectors', labelPairs(nodeSelector));
  out.list('Tolerations', sortedBy(tolerations, ({ key }) => key).map(tolerationText));
}

export function describeSpread(out: Description, { topologySpreadConstraints }: core.PodSpec): void {
  const lines = sortedBy(topologySpreadConstraints, ({ topologyKey }) => topologyKey).map(
    ({ topologyKey, whenUnsatisfiable, maxSkew, labelSelector }) =>
      `${topologyKey}:${whenUnsatisfiable} when max skew ${maxSkew} is exceeded` +
      (labelSelector ? ` for selector ${orNone(formatSelector(labelSelector))}` : ''),
  );
  if (lines.length > 0) out.list('Topology Spread Constraints', lines);
}

export function describeTemplate(out: Description, template: core.PodTemplateSpec = {}): void {
  const { metadata = {}, spec = { containers: [] } } = template;
  const body = out.section('Pod Template');
  body.list('Labels', labelPairs(metadata.labels));
  if (Object.keys(metadata.annotations ?? {}).length > 0) body.annotations(metadata.annotations);
  body.optional({ 'Service Account': spec.serviceAccountName });
  describeContainers(out, spec);
  describeVolumes(out, spec, true);
  describeSpread(body, spec);
  body.optional({ 'Priority Class Name': spec.priorityClassName });
  describePlacement(body, spec);
}

/** With its tabs left as they are, which is how `rollout history` prints it. */
export function describePodTemplate(template: core.PodTemplateSpec): string {
  const out = new Description();
  describeTemplate(out, template);
  return out.unaligned();
}
