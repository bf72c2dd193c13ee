import type { core, Job, Pod } from '../../types';
import type { NewPod } from '../pod-control';

const INDEX_KEY = 'batch.kubernetes.io/job-completion-index';
const INDEX_VARIABLE = 'JOB_COMPLETION_INDEX';

/** The index that a Pod of an Indexed Job works on, unless it has none below `completions`. */
export function indexOf({ spec }: Job, { metadata }: Pod): number | undefined {
  const text = metadata.annotations?.[INDEX_KEY] ?? '';
  return /^\d+$/.test(text) && Number(text) < (spec.completions ?? 0) ? Number(text) : undefined;
}

/** Tells a new Pod its index, through its name, host name, annotation, label and environment. */
export function withIndex(pod: NewPod, jobName: string, index: number): NewPod {
  const { metadata, spec } = pod;
  const variable = { name: INDEX_VARIABLE, valueFrom: { fieldRef: { fieldPath: `metadata.labels['${INDEX_KEY}']` } } };
  const withVariable = (container: core.Container): core.Container =>
    container.env?.some(({ name }) => name === INDEX_VARIABLE)
      ? container
      : { ...container, env: [...(container.env ?? []), variable] };
  // A generated name keeps only 58 characters of its prefix, and the index must be among them.
  const suffix = `-${index}-`;
  return {
    ...pod,
    metadata: {
      ...metadata,
      generateName: jobName.slice(0, 58 - suffix.length) + suffix,
      labels: { ...metadata.labels, [INDEX_KEY]: `${index}` },
      annotations: { ...metadata.annotations, [INDEX_KEY]: `${index}` },
    },
    spec: {
      ...spec,
      hostname: `${jobName}-${index}`,
      containers: spec.containers.map(withVariable),
      initContainers: spec.initContainers?.map(withVariable),
    },
  };
}

/** The indexes below `limit` that a text such as `0-2,5` names, as `status.completedIndexes` writes them. */
export class IndexSet {
  /** In order, and no two of them touch. */
  private readonly ranges: [first: number, last: number][] = [];

  constructor(
    text: string,
    private readonly limit: number,
  ) {
    const given = [...text.matchAll(/(\d+)(?:-(\d+))?/g)].map(
      ([, first, last = first]) => [Number(first), Math.min(Number(last), limit - 1)] as const,
    );
    for (const [first, last] of given.filter(([first, last]) => first <= last).sort(([a], [b]) => a - b)) {
      const previous = this.ranges.at(-1);
      if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
      else this.ranges.push([first, last]);
    }
  }

  get size(): number {
    return this.ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);
  }

  with(indexes: (number | undefined)[]): IndexSet {
    return new IndexSet([this.toString(), ...indexes].join(','), this.limit);
  }

  /** The lowest indexes that are not in the set, at most `count` of them. */
  firstMissing(count: number): number[] {
    const missing: number[] = [];
    let index = 0;
    for (const [first, last] of [...this.ranges, [this.limit, this.limit] as const]) {
      while (index < first && missing.length < count) missing.push(index++);
      index = last + 1;
    }
    return missing;
  }

  toString(): string {
    return this.ranges
      .map(([first, last]) => (first === last ? `${first}` : `${first}${last > first + 1 ? '-' : ','}${last}`))
      .join(',');
  }
}
