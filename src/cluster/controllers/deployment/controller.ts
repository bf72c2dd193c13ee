import { equal } from '../../../base/json';
import type { WatchEvent } from '../../api/types';
import type { Component, Context } from '../../component';
import { byAge, isDeleting, isPodTerminal } from '../../pods';
import { controllerOf, isKind, keyOf, splitKey, type Deployment, type ReplicaSet } from '../../types';
import { claim, concernedOwners, controllerReference } from '../ownership';
import { DelayingQueue } from '../queue';
import { templateHash, withLabels } from '../templates';
import { MANAGER, remove, updateMetadata, updateStatus } from '../writes';
import {
  currentAnnotations,
  HASH_LABEL,
  hasTemplateOf,
  isRolling,
  replicasOf,
  reportScaling,
  REVISION,
  revisionOf,
  scale,
  sizeAnnotations,
} from './replica-sets';
import { countedStatus, deadlineOf, isComplete, notePause, progressOf, rolloutStatus, withProgress } from './status';
import { allowedSize, resizeSteps, rollingSteps, wasResized, type Step } from './steps';

const nextRevision = (old: ReplicaSet[]): number => Math.max(0, ...old.map(revisionOf)) + 1;

export class DeploymentController implements Component {
  readonly handlers: Component['handlers'];
  private readonly queue: DelayingQueue;

  constructor(private readonly context: Context) {
    this.queue = new DelayingQueue(context, 'deployment', (key) => this.sync(key), { delayIsUnderWay: false });
    this.handlers = this.queue.handlers;
  }

  observe(event: WatchEvent): void {
    const { api } = this.context;
    const { type, object } = event;
    if (isKind(object, 'Deployment')) this.queue.add(keyOf(object));
    else if (isKind(object, 'ReplicaSet'))
      for (const owner of concernedOwners(api, 'Deployment', event)) this.queue.add(keyOf(owner));
    else if (isKind(object, 'Pod') && type === 'DELETED') {
      // Recreate waits for the last old Pod to be gone.
      const set = api.byUid(controllerOf(object)?.uid ?? '');
      const owner = set && api.byUid(controllerOf(set)?.uid ?? '');
      if (owner && isKind(owner, 'Deployment') && !isRolling(owner)) this.queue.add(keyOf(owner));
    }
  }

  private sync(key: string): void {
    const { context } = this;
    const { api, world } = context;
    this.queue.cancelLater(key);
    const stored = api.get('Deployment', ...splitKey(key));
    if (!stored) return;
    const sets = claim(context, stored, api.list('ReplicaSet', { namespace: stored.metadata.namespace })).sort(byAge);
    let current = sets.find((set) => hasTemplateOf(stored, set));
    let old = sets.filter((set) => set !== current);
    if (isDeleting(stored)) return void updateStatus(api, stored, countedStatus(stored, current, sets, world.now));

    let deployment = notePause(stored, world.now);
    const onlyResizes = deployment.spec.paused || wasResized(deployment, sets);
    const awaitsOld = !isRolling(deployment) && old.some((set) => this.hasPods(set));
    if (current) {
      current = this.refresh(deployment, current, old);
      const message = `Found new replica set "${current.metadata.name}"`;
      if (!progressOf(deployment.status))
        deployment = withProgress(deployment, { status: 'True', reason: 'FoundNewReplicaSet', message }, world.now);
    } else if (!onlyResizes && !awaitsOld) {
      current = this.create(deployment, old);
      if (!current) return;
      const message = `Created new replica set "${current.metadata.name}"`;
      deployment = withProgress(deployment, { status: 'True', reason: 'NewReplicaSetCreated', message }, world.now);
    }

    let steps: Step[] = [];
    if (onlyResizes) steps = resizeSteps(deployment, current, old);
    else if (awaitsOld)
      steps = old.filter(replicasOf).map((set) => ({ set, replicas: 0, why: 'Recreate stops every old Pod first' }));
    else if (current) steps = rollingSteps(deployment, current, old);
    for (const { set, replicas, why } of steps) {
      const scaled = scale(context, deployment, set, replicas, why);
      if (set === current) current = scaled;
      else old = old.map((each) => (each === set ? scaled : each));
    }

    const status = (onlyResizes ? countedStatus : rolloutStatus)(
      deployment,
      current,
      current ? [...old, current] : old,
      world.now,
    );
    if (deployment.spec.paused || isComplete(deployment, status)) this.trimHistory(deployment, old);
    const updated = updateStatus(api, stored, status);
    const revision = current?.metadata.annotations?.[REVISION];
    if (revision && updated.metadata.annotations?.[REVISION] !== revision) {
      // Written through the status subresource, so that the annotation does not raise the generation.
      const metadata = { ...updated.metadata, annotations: { ...updated.metadata.annotations, [REVISION]: revision } };
      api.update({ ...updated, metadata }, { ...MANAGER, subresource: 'status' });
    }
    const wait = deadlineOf(deployment, status) - world.now;
    if (wait >= 0 && wait < Infinity) this.queue.addAfter(key, wait + 1000);
  }

  private hasPods(set: ReplicaSet): boolean {
    return (
      replicasOf(set) > 0 ||
      this.context.api.ownedBy(set.metadata.uid).some((pod) => isKind(pod, 'Pod') && !isPodTerminal(pod))
    );
  }

  private refresh(deployment: Deployment, set: ReplicaSet, old: ReplicaSet[]): ReplicaSet {
    const { api } = this.context;
    const annotations = currentAnnotations(deployment, nextRevision(old), set);
    const { minReadySeconds } = deployment.spec;
    const annotated = equal(annotations, set.metadata.annotations) ? set : updateMetadata(api, set, { annotations });
    if (minReadySeconds === set.spec.minReadySeconds) return annotated;
    return api.update<ReplicaSet>({ ...annotated, spec: { ...set.spec, minReadySeconds } }, MANAGER).object;
  }

  /** Returns undefined if the name is taken. The next sync then tries another hash. */
  private create(deployment: Deployment, old: ReplicaSet[]): ReplicaSet | undefined {
    const { api } = this.context;
    const { metadata, spec, status } = deployment;
    const hash = templateHash(spec.template, status.collisionCount);
    const name = `${metadata.name.slice(0, 252 - hash.length)}-${hash}`;
    if (api.get('ReplicaSet', metadata.namespace, name)) {
      updateStatus(api, deployment, { ...status, collisionCount: (status.collisionCount ?? 0) + 1 });
      return undefined;
    }
    const template = withLabels(spec.template, { [HASH_LABEL]: hash });
    const body = {
      apiVersion: 'apps/v1',
      kind: 'ReplicaSet',
      metadata: {
        name,
        namespace: metadata.namespace,
        labels: template.metadata?.labels,
        annotations: { ...currentAnnotations(deployment, nextRevision(old)), ...sizeAnnotations(deployment) },
        ownerReferences: [controllerReference(deployment)],
      },
      spec: {
        minReadySeconds: spec.minReadySeconds,
        replicas: allowedSize(deployment, 0, old),
        selector: { ...spec.selector, matchLabels: { ...spec.selector.matchLabels, [HASH_LABEL]: hash } },
        template,
      },
    };
    const { object } = api.create<ReplicaSet>(body, MANAGER);
    reportScaling(this.context, deployment, object, 0, `it holds revision ${revisionOf(object)} of ${metadata.name}`);
    return object;
  }

  private trimHistory({ metadata, spec }: Deployment, old: ReplicaSet[]): void {
    const limit = spec.revisionHistoryLimit ?? Infinity;
    const kept = old.filter((set) => !isDeleting(set)).sort((a, b) => revisionOf(a) - revisionOf(b));
    for (const set of kept.slice(0, Math.max(0, kept.length - limit))) {
      if (replicasOf(set) > 0 || set.status.replicas > 0) continue;
      remove(this.context.api, set);
      const text = `deleted ${set.metadata.name}: revisionHistoryLimit is ${limit}`;
      this.context.journal.write({ actor: 'Deployment controller', text, namespace: metadata.namespace });
    }
  }
}
