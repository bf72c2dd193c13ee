import { structuredPatch } from 'diff';
import { byText, own } from '../../base/json';
import { isKind, kindOf, type KubeObject } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { formatError, isReportable, NotSimulatedError, PlainError, throwAll } from '../errors';
import { applyObject, forCreation } from '../manifests/apply';
import type { Manifest } from '../manifests/parse';
import { readManifests } from '../manifests/read';
import { sendApply } from '../manifests/server-side';
import { withoutManagedFields } from '../printers/print';
import { toYaml } from '../printers/yaml';
import { scratchPath } from '../writing/scratch';
import { FILE_FLAGS, Writer } from '../writing/writer';
import { checkApplyArguments, serverSideOptions } from './apply';

/** Past this many changed lines, finding the shortest diff would stall the page. */
const LONGEST_DIFF = 2000;

interface Versions {
  name: string;
  live: string;
  merged: string;
}

export const diff: Command = {
  path: 'diff',
  flags: [
    ...FILE_FLAGS,
    'concurrency',
    'field-manager',
    'force-conflicts',
    'selector',
    'server-side',
    'show-managed-fields',
  ],
  async run(call) {
    try {
      checkApplyArguments(call);
      if (call.proc.env.get('KUBECTL_EXTERNAL_DIFF')) throw new NotSimulatedError('KUBECTL_EXTERNAL_DIFF');
      const writer = new Writer(call);
      const { manifests, errors } = await readManifests(call);
      throwAll(errors.slice(0, 1));
      const changed = manifests
        .map((manifest) => versionsOf(writer, manifest))
        .filter(({ live, merged }) => live !== merged);
      for (const versions of changed.sort((a, b) => byText(a.name, b.name)))
        call.proc.stdout.write(unified(call, versions));
      return changed.length > 0 ? 1 : 0;
    } catch (error) {
      // Exit code 1 means that there are differences.
      throw isReportable(error) ? new PlainError(formatError(error), 2) : error;
    }
  },
};

function versionsOf(writer: Writer, manifest: Manifest): Versions {
  const { api, flags, namespace } = writer.call;
  const { object, resource } = manifest;
  const live = api.get(kindOf(object), object.metadata.namespace, object.metadata.name ?? '');
  const options = { ...writer.options, dryRun: true };
  const { object: merged } = writer.send(() =>
    flags.bool('server-side')
      ? sendApply(api, object, { ...serverSideOptions(writer), dryRun: true })
      : live
        ? applyObject(api, manifest, { ...options, namespace, keepAnnotation: true })
        : api.create(forCreation(object), options),
  );
  const text = (shown: object): string =>
    toYaml(flags.bool('show-managed-fields') ? shown : withoutManagedFields(shown));
  const name = [
    ...(resource.group ? [resource.group] : []),
    resource.version,
    object.kind,
    object.metadata.namespace ?? '',
    object.metadata.name,
  ].join('.');
  return { name, live: live ? text(masked(live, merged, 'before')) : '', merged: text(masked(merged, live, 'after')) };
}

/** A Secret's values are hidden, with a mark on those that change. */
function masked(object: KubeObject, other: KubeObject | undefined, side: string): object {
  if (!isKind(object, 'Secret') || !object.data) return object;
  const others = other && isKind(other, 'Secret') ? other.data : undefined;
  const entries = Object.entries(object.data).map(([key, value]) => [
    key,
    (own(others, key) ?? value) === value ? '***' : `*** (${side})`,
  ]);
  return { ...object, data: Object.fromEntries(entries) as object };
}

/** What `diff -u -N` prints for the two folders that kubectl writes. */
function unified({ proc }: Invocation, { name, live, merged }: Versions): string {
  const [from, to] = ['LIVE', 'MERGED'].map((folder) => `${scratchPath(proc, folder)}/${name}`);
  const time = new Date(proc.now()).toISOString().replace('T', ' ').replace('Z', '000000 +0000');
  const patch = structuredPatch('', '', live, merged, '', '', { context: 3, maxEditLength: LONGEST_DIFF });
  if (!patch) throw new NotSimulatedError(`a diff of more than ${LONGEST_DIFF} lines`);
  const range = (start: number, count: number): string =>
    count === 1 ? `${start}` : `${count ? start : start - 1},${count}`;
  const hunks = patch.hunks.flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
  return [`diff -u -N ${from} ${to}`, `--- ${from}\t${time}`, `+++ ${to}\t${time}`, ...hunks, ''].join('\n');
}
