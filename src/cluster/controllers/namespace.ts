import type { Resource, WatchEvent } from '../api/types';
import type { Component, Context } from '../component';
import { isDeleting } from '../pods';
import { TIMING } from '../timing';
import { isKind, timestamp, type core, type KubeObject, type Namespace } from '../types';
import { DelayingQueue } from './queue';
import { MANAGER, remove, updateStatus } from './writes';

const FINALIZER = 'kubernetes';

const HEALTHY: [type: string, reason: string, message: string][] = [
  ['NamespaceDeletionDiscoveryFailure', 'ResourcesDiscovered', 'All resources successfully discovered'],
  ['NamespaceDeletionGroupVersionParsingFailure', 'ParsedGroupVersions', 'All legacy kube types successfully parsed'],
  [
    'NamespaceDeletionContentFailure',
    'ContentDeleted',
    'All content successfully deleted, may be waiting on finalization',
  ],
  ['NamespaceContentRemaining', 'ContentRemoved', 'All content successfully removed'],
  ['NamespaceFinalizersRemaining', 'ContentHasNoFinalizers', 'All content-preserving finalizers finished'],
];

/** Empties a namespace that is being deleted, Pods first, and then lets it go. */
export class NamespaceController implements Component {
  readonly handlers: Component['handlers'];
  private readonly queue: DelayingQueue;

  constructor(private readonly context: Context) {
    this.queue = new DelayingQueue(context, 'namespace', (name) => this.sync(name), { delayIsUnderWay: true });
    this.handlers = this.queue.handlers;
  }

  observe({ type, object }: WatchEvent): void {
    const emptied = type === 'DELETED' && object.metadata.namespace;
    const namespace = emptied ? this.context.api.get('Namespace', undefined, emptied) : type !== 'DELETED' && object;
    if (namespace && isKind(namespace, 'Namespace') && isDeleting(namespace))
      this.queue.addAfter(namespace.metadata.name, TIMING.namespaceDeletion);
  }

  private sync(name: string): void {
    const { api, journal } = this.context;
    const namespace = api.get('Namespace', undefined, name);
    if (!namespace || !isDeleting(namespace) || !namespace.spec.finalizers?.includes(FINALIZER)) return;
    const resources = api.resources().filter(({ namespaced, simulated }) => namespaced && simulated);
    let remaining = this.empty(
      name,
      resources.filter(({ kind }) => kind === 'Pod'),
    );
    // While it waits for Pods, the real controller reports that nothing remains.
    const waitsForPods = remaining.length > 0;
    if (!waitsForPods) remaining = this.empty(name, resources);
    const updated = updateStatus(api, namespace, {
      ...namespace.status,
      conditions: this.conditions(namespace, waitsForPods ? [] : remaining),
    });
    if (remaining.length > 0) return;
    const finalizers = namespace.spec.finalizers.filter((each) => each !== FINALIZER);
    api.update({ ...updated, spec: { finalizers } }, { ...MANAGER, subresource: 'finalize' });
    this.queue.cancelLater(name);
    journal.write({ actor: 'Namespace controller', text: `released the namespace ${name}: nothing is left in it` });
  }

  /** Deletes the objects of each resource, and returns those that are not gone yet. */
  private empty(namespace: string, resources: Resource[]): [Resource, KubeObject[]][] {
    const { api, journal } = this.context;
    return resources.flatMap((resource) => {
      const doomed = api.list(resource.kind, { namespace }).filter((object) => !isDeleting(object));
      for (const object of doomed) remove(api, object);
      const text = `deleted ${doomed.length} ${doomed.length === 1 ? resource.singular : resource.plural}: ${namespace} is being deleted`;
      if (doomed.length > 0) journal.write({ actor: 'Namespace controller', text, namespace });
      const left = api.list(resource.kind, { namespace });
      return left.length > 0 ? [[resource, left]] : [];
    });
  }

  private conditions({ status }: Namespace, remaining: [Resource, KubeObject[]][]): core.NamespaceCondition[] {
    const finalizers = remaining.flatMap(([, objects]) => objects.flatMap(({ metadata }) => metadata.finalizers ?? []));
    const content = remaining.map(
      ([{ plural, group }, objects]) => `${plural}.${group} has ${objects.length} resource instances`,
    );
    const held = [...new Set(finalizers)].map(
      (name) => `${name} in ${finalizers.filter((each) => each === name).length} resource instances`,
    );
    const problems: Record<string, [reason: string, lead: string, details: string[]]> = {
      NamespaceContentRemaining: ['SomeResourcesRemain', 'Some resources are remaining', content],
      NamespaceFinalizersRemaining: [
        'SomeFinalizersRemain',
        'Some content in the namespace has finalizers remaining',
        held,
      ],
    };
    return HEALTHY.map(([type, reason, message]) => {
      const [problem, lead, details = []] = problems[type] ?? [];
      const state =
        details.length > 0
          ? { status: 'True', reason: problem, message: `${lead}: ${details.sort().join(', ')}` }
          : { status: 'False', reason, message };
      const unchanged = status.conditions?.find((old) => old.type === type && old.status === state.status);
      return { ...state, type, lastTransitionTime: unchanged?.lastTransitionTime ?? timestamp(this.context.world.now) };
    });
  }
}
