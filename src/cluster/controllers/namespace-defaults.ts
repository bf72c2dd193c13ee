import { equal } from '../../base/json';
import { Random } from '../../base/random';
import type { WatchEvent } from '../api/types';
import type { Component, Context } from '../component';
import { WorkQueue } from './queue';
import { MANAGER } from './writes';

const ROOT_CA = 'kube-root-ca.crt';
const DESCRIPTION =
  'Contains a CA bundle that can be used to verify the kube-apiserver when using internal endpoints such as the ' +
  'internal service IP or kubernetes.default.svc. No other usage is guaranteed across distributions of Kubernetes clusters.';

/** Has a certificate's shape. Nothing in the lab speaks TLS. */
function standInCertificate(): string {
  const random = new Random(1);
  const line = (): string => random.text('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/', 64);
  return ['-----BEGIN CERTIFICATE-----', ...Array.from({ length: 8 }, line), '-----END CERTIFICATE-----', ''].join(
    '\n',
  );
}

/** Keeps the default ServiceAccount and the root certificate in every namespace. */
export class NamespaceDefaults implements Component {
  readonly handlers: Component['handlers'];
  private readonly queue: WorkQueue;

  constructor(private readonly context: Context) {
    this.queue = new WorkQueue(context, 'namespace-defaults', (name) => this.sync(name));
    this.handlers = this.queue.handlers;
  }

  observe({ type, object: { kind, metadata } }: WatchEvent): void {
    if (type === 'ADDED') {
      if (kind === 'Namespace') this.queue.add(metadata.name);
    } else if (kind === 'ServiceAccount' || (kind === 'ConfigMap' && metadata.name === ROOT_CA))
      this.queue.add(metadata.namespace ?? '');
  }

  private sync(namespace: string): void {
    const { api, journal } = this.context;
    if (api.get('Namespace', undefined, namespace)?.status.phase !== 'Active') return;
    if (!api.get('ServiceAccount', namespace, 'default')) {
      api.create({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default', namespace } }, MANAGER);
      journal.write({
        actor: 'ServiceAccount controller',
        text: `created the ServiceAccount default: ${namespace} had none`,
        namespace,
      });
    }
    const data = { 'ca.crt': standInCertificate() };
    const existing = api.get('ConfigMap', namespace, ROOT_CA);
    const metadata = { name: ROOT_CA, namespace, annotations: { 'kubernetes.io/description': DESCRIPTION } };
    if (!existing) api.create({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data }, MANAGER);
    else if (!equal(existing.data, data)) api.update({ ...existing, data }, MANAGER);
  }
}
