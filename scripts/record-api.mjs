// Sends the requests of api-requests.mjs to the current cluster, which should be a disposable one, and writes
// them with its answers to src/cluster/api/recorded.json.
//
//   node scripts/record-api.mjs
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { REQUESTS } from './api-requests.mjs';

const API = join(import.meta.dirname, '../src/cluster/api');
const RESOURCES = JSON.parse(readFileSync(join(API, 'generated/resources.json'), 'utf8'));
const METHODS = { create: 'POST', update: 'PUT', patch: 'PATCH', delete: 'DELETE', list: 'GET' };
const PATCH_TYPES = {
  strategic: 'strategic-merge-patch+json',
  merge: 'merge-patch+json',
  json: 'json-patch+json',
  apply: 'apply-patch+yaml',
};

/** kubectl sends keys in order, which decides the fault that is reported first. */
function sortedKeys(_, value) {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

async function send(port, { verb, kind, namespace, name, type, body, options }) {
  const { group, version, plural, namespaced } = RESOURCES.find((resource) => resource.kind === kind);
  const { manager, dryRun, subresource, ...rest } = options;
  const query = new URLSearchParams({
    ...rest,
    ...(manager && { fieldManager: manager }),
    ...(dryRun && { dryRun: 'All' }),
  });
  const steps = [
    group ? `apis/${group}` : 'api',
    version,
    namespaced && `namespaces/${namespace}`,
    plural,
    name,
    subresource,
  ];
  const request = httpRequest(`http://127.0.0.1:${port}/${steps.filter(Boolean).join('/')}?${query}`, {
    method: METHODS[verb],
    headers: { 'content-type': `application/${PATCH_TYPES[type] ?? 'json'}` },
  });
  const [response] = await once(request.end(JSON.stringify(body, sortedKeys)), 'response');
  const warnings = (response.headersDistinct.warning ?? []).map((header) => JSON.parse(header.slice('299 - '.length)));
  return { failed: response.statusCode >= 400, warnings, result: await json(response) };
}

const proxy = spawn('kubectl', ['proxy', '--port=0'], { stdio: ['ignore', 'pipe', 'inherit'] });
try {
  const port = /:(\d+)/.exec(await once(proxy.stdout, 'data'))[1];
  const lines = [];
  for (const { keep, settle, ...request } of REQUESTS) {
    const { failed, warnings, result } = await send(port, request);
    const error = failed ? { code: result.code, reason: result.reason ?? '', message: result.message } : undefined;
    const object = keep && !failed ? result : undefined;
    lines.push(JSON.stringify({ request, answer: { error, warnings, object } }));
    if (settle) await setTimeout(1000);
  }
  writeFileSync(join(API, 'recorded.json'), `[\n${lines.join(',\n')}\n]\n`);
} finally {
  proxy.kill();
}
