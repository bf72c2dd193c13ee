// Writes src/cluster/api/generated/roles.json: the roles and bindings that an API server makes for itself.
//
//   node scripts/generate-roles.mjs [FILE...]
//
// Each FILE holds what `kubectl get -o json` listed. Without any, kubectl asks the current cluster.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const KINDS = 'clusterroles,clusterrolebindings,roles,rolebindings';
const files = process.argv.slice(2);
const lists = files.length
  ? files.map((file) => readFileSync(file, 'utf8'))
  : [execFileSync('kubectl', ['get', KINDS, '-A', '-o', 'json'], { maxBuffer: 1 << 28 })];

const rows = lists
  .flatMap((list) => JSON.parse(list).items)
  .filter(({ metadata }) => metadata.labels?.['kubernetes.io/bootstrapping'] === 'rbac-defaults')
  .map(({ kind, metadata: { name, namespace, labels }, aggregationRule, rules, roleRef, subjects }) =>
    JSON.stringify({
      kind,
      metadata: { name, namespace, labels },
      aggregationRule,
      // An aggregated role's rules are worked out when it is read.
      rules: aggregationRule ? undefined : rules,
      roleRef,
      subjects,
    }),
  );
writeFileSync(join(import.meta.dirname, '../src/cluster/api/generated/roles.json'), `[\n${rows.join(',\n')}\n]\n`);
