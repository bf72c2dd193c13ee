import { describe, expect, test } from 'vitest';
import { World } from '../world';
import { quotaUsage } from './admission/quota';
import recorded from './recorded.json';
import { ApiServer } from './server';
import { StatusError } from './types';

const setUp = { manager: 'kube-controller-manager' };

/** What a real cluster already has when the recording starts. */
function startServer() {
  const api = new ApiServer(new World({ now: Date.UTC(2025, 0), random: 1, tables: new Map() }));
  api.create({ kind: 'Namespace', metadata: { name: 'default' } }, setUp);
  api.create({ kind: 'PriorityClass', metadata: { name: 'system-node-critical' }, value: 2000001000 }, setUp);
  api.create(
    { kind: 'Service', metadata: { name: 'kubernetes' }, spec: { clusterIP: '10.96.0.1', ports: [{ port: 443 }] } },
    setUp,
  );
  return api;
}

/** What its controllers did between requests. */
function runControllers(api: ApiServer, object: any) {
  const reportStatus = (status: object) => api.update({ ...object, status }, { ...setUp, subresource: 'status' });
  if (object.kind === 'Namespace')
    api.create({ kind: 'ServiceAccount', metadata: { name: 'default', namespace: object.metadata.name } }, setUp);
  if (object.kind === 'ResourceQuota') reportStatus({ hard: object.spec.hard, used: quotaUsage(api, object) });
  if (object.kind === 'DaemonSet') reportStatus({ observedGeneration: 1 });
}

function send(api: ApiServer, { verb, kind, namespace, name, type, body, options }: any) {
  try {
    if (verb === 'list') return { warnings: [], object: api.list(kind, { namespace, ...options }) };
    if (verb === 'delete') return { warnings: [], object: api.delete(kind, namespace, name) };
    const { object, warnings } =
      verb === 'patch' ? api.patch(kind, namespace, name, type, body, options) : api[verb as 'create'](body, options);
    if (verb === 'create' && !options.dryRun) runControllers(api, object);
    return { warnings, object };
  } catch (error) {
    if (!(error instanceof StatusError)) throw error;
    return { warnings: error.warnings, error: { code: error.code, reason: error.reason, message: error.message } };
  }
}

/** Masks what is drawn at random or depends on the clock and the controllers' pace. */
function comparable({ error, warnings, object }: any, withObject: boolean) {
  const kept = withObject && object ? structuredClone(object) : undefined;
  if (kept) {
    const { metadata } = kept;
    delete metadata.resourceVersion;
    metadata.managedFields = (metadata.managedFields ?? [])
      .filter((entry: any) => entry.subresource !== 'status')
      .sort((a: any, b: any) => a.manager.localeCompare(b.manager));
    delete kept.status?.observedGeneration;
  }
  // Server-side apply lists its faults in the order of a Go map.
  if (error?.message.includes('): errors:\n')) error = { ...error, message: error.message.split('\n').sort() };
  const text = JSON.stringify({ error, warnings, object: kept })
    .replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, 'UID')
    .replace(/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ/g, 'TIME')
    .replace(/(kube-api-access-|"A-)\w{5}/g, '$1')
    .replace(/"10\.96\.\d+\.\d+"/g, '"IP"')
    .replace(/("nodePort":|resourceVersion\W+)\d+/g, '$10');
  return JSON.parse(text);
}

describe('answers as a real API server did', () => {
  const api = startServer();
  const rows = (recorded as any[]).map(({ request, answer }, i) => ({
    name: `${i}: ${request.verb} ${request.kind}: ${(answer.error?.message ?? answer.warnings[0] ?? 'accepted').slice(-70)}`,
    answer,
    result: send(api, request),
  }));

  test.each(rows.map((row) => [row.name, row] as const))('%s', (_, { answer, result }) => {
    expect(comparable(result, 'object' in answer)).toEqual(comparable(answer, true));
  });
});
