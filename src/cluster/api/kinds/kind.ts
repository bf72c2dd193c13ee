import type { core, KubeObject, meta } from '../../types';
import type { StoreReader } from '../types';
import type { Path } from '../validation/errors';
import type { NameRule } from '../validation/names';

/** By struct name in the schema. Each fills in a newly decoded struct, after the structs inside it have been filled. */
export type StructDefaults = Record<string, (value: never) => void>;

/** A Pod or a Pod template, and the start of its fields' paths in messages, such as `spec.template.`. */
export interface PodTemplateAt {
  template: core.PodTemplateSpec;
  prefix: string;
}

/** What the `scale` subresource shows of an object. */
export interface Scale {
  desired: number | undefined;
  current: number | undefined;
  selector: meta.LabelSelector;
}

/**
 * All that sets one kind apart in the API server, in the order in which a write meets it. The kind's plural, short
 * names and scope come from discovery, and its fields from the schema. Both are generated from a real server.
 */
export interface KindDescriptor<T extends KubeObject = KubeObject> {
  /** The API group, which is empty for the core group. */
  group: string;
  /** For a kind that is only stored: the note that says so. Kinds that share one get it once for a whole file. */
  noEffect?: string;

  /** Defaults for the kind and for the structs that only it has. */
  defaults?: StructDefaults;
  /** Why the server cannot convert a decoded object to its internal form, if it cannot. */
  conversionError?(object: T): string | undefined;
  /** What raises `metadata.generation`. A kind that leaves this out has no generation. */
  generation?: 'spec' | 'spec or annotations' | 'nothing';
  /** The status of a new object. By default it is empty, whatever the request said. */
  initialStatus?(object: T): object;
  /** Changes a new object in place. It already has its name and uid. */
  prepareForCreate?(object: T, store: StoreReader): void;
  /** Changes an updated object in place. It already has the old status back. */
  prepareForUpdate?(object: T, old: T, store: StoreReader): void;

  /** By default, a name must be a DNS subdomain. */
  nameRule?: NameRule;
  /** Adds the object's faults to `root`. Metadata is checked for every kind, before this. */
  validate?(object: T, old: T | undefined, root: Path): void;
  /** The real server's warnings about a valid object, besides those about its Pod template. */
  warnings?(object: T, old: T | undefined): string[];
  /** The lab's own remarks on fields that it stores but does not act on. */
  notes?(object: T): string[];

  /** Checks a write to the `status` subresource. */
  validateStatus?(status: object, root: Path): void;
  /** Whether a write to the `status` subresource may also change annotations. */
  statusWritesAnnotations?: true;
  /** Why the object may never be deleted, if that is so. */
  whyPermanent?(object: T): string | undefined;
  /** A finalizer that every new object gets, so that it cannot vanish while a Pod uses it. */
  protectionFinalizer?: string;

  /** What `--field-selector` accepts besides the name and namespace, each with the value that it compares. */
  selectableFields?: Record<string, (object: T) => string | number | boolean | undefined>;
  /** The Pod that the object is, or that it describes. */
  podTemplate?(object: T): PodTemplateAt;
  /** For a workload: which Pods are its own. */
  podSelector?(object: T): meta.LabelSelector;
  /** For a kind with a `scale` subresource, which writes `spec.replicas`. */
  scale?(object: T): Scale;
  /** Whether `kubectl expose` can make a Service for it. */
  exposable?: true;
}

type SpecField<T> = T extends { spec: infer Spec } ? keyof Spec : never;
type RequiredFor<T> =
  | ('template' extends SpecField<T> ? 'generation' | 'validate' | 'podTemplate' | 'podSelector' : never)
  | ('replicas' extends SpecField<T> ? 'scale' : never);

/** A descriptor, of which a kind with a Pod template or with replicas must fill in the parts that go with them. */
export type Kind<T extends KubeObject> = KindDescriptor<T> & Required<Pick<KindDescriptor<T>, RequiredFor<T>>>;

export const ONLY_STORED =
  'CRDs and their objects, StatefulSets, CronJobs and webhook configurations are stored, but do nothing here: no operator, Pod or webhook runs for them.';

/** Defaults that are plain values. */
export function fill<T extends object>(defaults: Partial<T>): (value: T) => void {
  const entries = Object.entries(defaults);
  return (value) => {
    for (const [key, fallback] of entries) (value as Record<string, unknown>)[key] ??= fallback;
  };
}
