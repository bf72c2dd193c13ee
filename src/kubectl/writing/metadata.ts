import { byText, own } from '../../base/json';
import type { Invocation } from '../command';
import { KubectlError, throwAll } from '../errors';
import type { ManifestObject } from '../manifests/parse';
import { outputFormat } from '../printers/print';
import { findSubjects, hasFiles, refuseAllWithSelector, resourceOf } from './objects';
import { NO_RESOURCES } from './pairs';
import { CHANGE_CAUSE, FILE_FLAGS, WRITE_FLAGS, Writer } from './writer';

export const METADATA_FLAGS = [
  ...FILE_FLAGS,
  ...WRITE_FLAGS,
  'all',
  'all-namespaces',
  'field-selector',
  'list',
  'local',
  'overwrite',
  'record',
  'resource-version',
  'selector',
];

type Entries = Record<string, string>;

/** What `label` or `annotate` is to do, and its own words for it. */
export interface MetadataEdit {
  noun: 'label' | 'annotation';
  resources: string[];
  set: Entries;
  remove: string[];
  /** The error for entries that have another value, given as `'key' already has a value (old)`. */
  refusal(clashes: string[]): Error;
  /** The word that confirms it. */
  operation(before: Entries, after: Entries): string;
}

export async function editMetadata(call: Invocation, edit: MetadataEdit): Promise<void> {
  const { flags, proc } = call;
  const writer = new Writer(call);
  checkArguments(call, edit);
  const field = `${edit.noun}s` as const;
  const { objects, errors, single } = await findSubjects(call, edit.resources);
  const resourceVersion = flags.string('resource-version') || undefined;
  if (resourceVersion && !single) throw new KubectlError('--resource-version may only be used with a single resource');
  const sends = !writer.offline && !flags.bool('list');

  const failures = await writer.each(objects, (object) => {
    const before = object.metadata[field] ?? {};
    if (sends && edit.noun === 'label')
      for (const key of edit.remove)
        if (own(before, key) === undefined) proc.stdout.write(`label "${key}" not found.\n`);
    const clashes = Object.keys(edit.set).filter(
      (key) => key !== CHANGE_CAUSE && (own(before, key) ?? edit.set[key]) !== edit.set[key],
    );
    if (clashes.length > 0 && !flags.bool('overwrite'))
      throw edit.refusal(clashes.map((key) => `'${key}' already has a value (${before[key]})`));

    const after = Object.fromEntries(
      Object.entries({ ...before, ...edit.set }).filter(([key]) => !edit.remove.includes(key)),
    );
    if (flags.bool('list')) return list(call, object, field, after, single);
    let result = { ...object, metadata: { ...object.metadata, [field]: after } };
    if (sends) {
      const changes = { ...edit.set, ...Object.fromEntries(edit.remove.map((key) => [key, null])) };
      const patch = writer.recorded({ ...object, metadata: { resourceVersion, [field]: changes } });
      result = writer.patch(object, 'merge', { metadata: patch.metadata });
    }
    writer.print(result, edit.operation(before, after));
  });
  throwAll([...errors, ...failures]);
}

function checkArguments(call: Invocation, { noun, resources, set, remove }: MetadataEdit): void {
  const { flags } = call;
  if (flags.bool('list') && outputFormat(call))
    throw new KubectlError('--list and --output may not be specified together');
  refuseAllWithSelector(call);
  const example = noun === 'label' ? '-f pod.yaml or --filename=pod.json' : '-f rsrc.yaml or --filename=rsrc.json';
  if (flags.bool('local') && resources.length > 0)
    throw new KubectlError(`can only use local files by ${example} when --local=true is set`);
  if (resources.length === 0 && !hasFiles(call))
    throw new KubectlError(flags.bool('local') ? `one or more files must be specified as ${example}` : NO_RESOURCES);
  if (Object.keys(set).length + remove.length === 0 && !flags.bool('list'))
    throw new KubectlError(`at least one ${noun} update is required`);
}

function list(call: Invocation, object: ManifestObject, field: string, entries: Entries, single: boolean): void {
  const { proc } = call;
  if (!single)
    proc.stdout.write(
      `Listing ${field} for ${object.kind}.${resourceOf(call, object).group}/${object.metadata.name}:\n`,
    );
  for (const key of Object.keys(entries).sort(byText))
    proc.stdout.write(`${single ? '' : ' '}${key}=${entries[key]}\n`);
}
