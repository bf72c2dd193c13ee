import { isObject } from '../../base/json';
import { badRequest, noSuchResource, notFound } from '../../cluster/api/errors';
import { apiVersionOf } from '../../cluster/api/resources';
import { fieldOf, structOf } from '../../cluster/api/schema';
import { StatusError } from '../../cluster/api/types';
import { escapeJsonHtml, quote, sortedEntries } from '../../cluster/go-format';
import { runUidOf } from '../../cluster/nodes/runtime/pod-runs';
import { plainKind } from '../../cluster/types';
import type { Invocation } from '../command';
import { connect } from '../connection';
import { KubectlError, NotSimulatedError } from '../errors';
import { storedResource } from '../resource-names';
import { SERVER_VERSION } from './version';

const OBJECT_PATH =
  /^\/(?:api|apis\/([^/]+))\/([^/]+)(?:\/namespaces\/([^/]+))?\/([^/]+)(?:\/([^/]+)(?:\/([^/]+)(.*))?)?$/;

/** The server writes a struct's fields in the order that they are declared. */
function inServerOrder(type: string | undefined, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => inServerOrder(type, item));
  if (!isObject(value)) return value;
  const order = ['kind', 'apiVersion']
    .filter(() => 'metadata' in value)
    .concat(Object.keys(structOf(type)?.fields ?? {}));
  const entries = sortedEntries(value).sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
  return Object.fromEntries(entries.map(([key, item]) => [key, inServerOrder(fieldOf(type, key)?.type, item)]));
}

/** The API server passes the request on to `NAME:PORT`, or to port 80. */
function proxyToPod({ server }: Invocation, namespace: string | undefined, target: string, path: string): string {
  const [name = '', port = '80'] = target.split(':');
  const pod = server.api.get('Pod', namespace, name);
  if (!pod) throw notFound(storedResource('pods'), name);
  if (!pod.status.podIP) throw badRequest('address not allowed');
  const { reply } = server.kubelets.network.connectInPod(runUidOf(pod), Number(port), path);
  if (reply?.status === 404) throw noSuchResource();
  if (reply) return reply.body;
  const why = `dial tcp ${pod.status.podIP}:${port}: connect: connection refused`;
  throw new StatusError(503, 'ServiceUnavailable', `error trying to reach service: ${why}`);
}

function respond(call: Invocation, uri: string): string {
  const api = connect(call);
  const [path = '', search] = uri.split('?');
  const refusal = !/^\/apis?\/./.test(path) && call.server.refusal({ verb: 'get', path });
  if (refusal) throw refusal;
  if (/^\/(healthz|livez|readyz)$/.test(path) && search === undefined) return 'ok';
  if (path === '/version') return JSON.stringify(SERVER_VERSION, null, 2);

  const [, group, version, namespace, plural, name, subresource, rest] = OBJECT_PATH.exec(path) ?? [];
  const resource = api
    .resources()
    .find((r) => r.group === (group ?? '') && r.version === version && r.plural === plural);
  if (resource && name && subresource) {
    const denied = call.server.refusal({ verb: 'get', kind: resource.kind, namespace, name, subresource });
    if (denied) throw denied;
    if (resource.kind === 'Pod' && subresource === 'proxy') return proxyToPod(call, namespace, name, rest || '/');
    throw new NotSimulatedError(`the API path ${quote(uri)}`);
  }
  const { labelSelector, fieldSelector, ...others } = Object.fromEntries(new URLSearchParams(search));
  if (!resource?.simulated || Object.keys(others).length > 0) throw new NotSimulatedError(`the API path ${quote(uri)}`);

  const { kind } = resource;
  const line = (body: unknown): string => `${escapeJsonHtml(JSON.stringify(body))}\n`;
  if (name) {
    const object = api.get(kind, namespace, name);
    if (!object) throw notFound(resource, name);
    call.host.read?.(object);
    return line(inServerOrder(kind, object));
  }
  const objects = api.list(kind, { namespace, labelSelector, fieldSelector });
  for (const object of objects) call.host.read?.(object);
  const newest = objects.reduce((most, { metadata }) => Math.max(most, Number(metadata.resourceVersion)), 1);
  const items = objects.map((object) => inServerOrder(kind, { ...object, kind: undefined, apiVersion: undefined }));
  return line({
    kind: `${plainKind(kind)}List`,
    apiVersion: apiVersionOf(resource),
    metadata: { resourceVersion: `${newest}` },
    items,
  });
}

export function getRaw(call: Invocation): void {
  const { flags } = call;
  const uri = flags.string('raw');
  if (call.args.length > 0) throw new KubectlError('arguments may not be passed when --raw is specified');
  if (flags.bool('watch') || flags.bool('watch-only') || flags.string('selector'))
    throw new KubectlError(
      '--raw may not be specified with other flags that filter the server request or alter the output',
    );
  if (flags.string('output')) throw new KubectlError('--raw and --output are mutually exclusive');
  if (!/^(\/|\w+:)/.test(uri))
    throw new KubectlError(`--raw must be a valid URL path: parse ${quote(uri)}: invalid URI for request`);
  call.proc.stdout.write(respond(call, uri));
}
