import type { Resource } from '../../cluster/api/types';
import { omittedFrom } from '../../cluster/bootstrap/omitted';
import { toJson } from '../../cluster/go-format';
import type { KubeObject } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { isNotFound, isReportable, KubectlError, throwAll, UsageError } from '../errors';
import { COLUMN_FORMATS, customColumnsPrinter } from '../printers/custom-columns';
import {
  asList,
  createPrinter,
  outputFormat,
  PRINT_FLAGS,
  splitFormat,
  visibleFields,
  type Printer,
} from '../printers/print';
import { sortObjects, UnsortableError } from '../printers/sort';
import { TablePrinter } from '../printers/table';
import { runQuery, selectTargets, type Query, type Selection } from '../targets';
import { followQuery } from '../watch';
import { hasFiles } from '../writing/objects';
import { getRaw } from './get-raw';
import { subresourceOf } from './get-subresource';

export const get: Command = {
  path: 'get',
  flags: [
    ...PRINT_FLAGS,
    'all-namespaces',
    'selector',
    'field-selector',
    'filename',
    'kustomize',
    'recursive',
    'ignore-not-found',
    'subresource',
    'no-headers',
    'label-columns',
    'show-kind',
    'show-labels',
    'sort-by',
    'server-print',
    'chunk-size',
    'watch',
    'watch-only',
    'output-watch-events',
    'raw',
  ],
  async run(call) {
    const { flags, proc } = call;
    if (flags.string('raw')) return getRaw(call);
    const watches = flags.bool('watch') || flags.bool('watch-only');
    if (!watches && call.args.length === 0 && !hasFiles(call)) {
      proc.stderr.write(
        'You must specify the type of resource to get. Use "kubectl api-resources" for a complete list of supported resources.\n\n',
      );
      throw new UsageError(
        call,
        'Required resource not specified.\nUse "kubectl explain <resource>" for a detailed description of that resource (e.g. kubectl explain pods).',
      );
    }
    if (flags.bool('show-labels') && !['', 'wide'].includes(flags.string('output')))
      throw new KubectlError(`--show-labels option cannot be used with ${flags.string('output')} printer`);
    if (flags.bool('output-watch-events') && !watches)
      throw new KubectlError('--output-watch-events option can only be used with --watch or --watch-only');
    if (watches) return watch(call);

    const selection = await selectTargets(call, call.args, { typeMeansAll: true });
    return wantsTable(call) ? printTables(call, selection) : printFormatted(call, selection);
  },
};

interface Result {
  query: Query;
  objects: KubeObject[];
}

function wantsTable(call: Invocation): boolean {
  return ['', 'wide'].includes(outputFormat(call));
}

function formatPrinter(call: Invocation): Printer {
  if (COLUMN_FORMATS.includes(splitFormat(call).name)) return customColumnsPrinter(call);
  return createPrinter(call, '', [...COLUMN_FORMATS, 'wide']);
}

function sorted(call: Invocation, objects: KubeObject[]): KubeObject[] {
  const expression = call.flags.string('sort-by');
  return expression ? sortObjects(objects, expression, call.proc.now()) : objects;
}

/** kubectl leaves out a table that it cannot sort, and says nothing of why. */
function sortedRows(call: Invocation, objects: KubeObject[]): KubeObject[] {
  try {
    return sorted(call, objects);
  } catch (error) {
    if (!(error instanceof KubectlError) || error instanceof UnsortableError) throw error;
    call.proc.note(`The objects exist, but --sort-by failed on them, so kubectl hides them: ${error.message}.`);
    return [];
  }
}

function readAll(call: Invocation, selection: Selection): { results: Result[]; errors: Error[] } {
  const errors = [...selection.errors];
  const results = selection.queries.flatMap((query) => {
    try {
      const omitted = omittedFrom(query.resource.kind, query.namespace);
      if (omitted) call.proc.note(`A real kind cluster also has ${omitted}, which the lab leaves out.`);
      const objects = runQuery(call, query).map((object) => call.server.withLastRenewal(object));
      return { query, objects: objects.map((object) => subresourceOf(call, object)) };
    } catch (error) {
      if (!isReportable(error)) throw error;
      if (!(isNotFound(error) && call.flags.bool('ignore-not-found'))) errors.push(error);
      return [];
    }
  });
  return { results, errors };
}

function printTables(call: Invocation, selection: Selection): void {
  const { flags, proc } = call;
  const { results, errors } = readAll(call, selection);
  const withKind = flags.bool('show-kind') || new Set(results.map(({ query }) => query.resource)).size > 1;

  // Consecutive objects of one kind share a table. Once a table has the NAMESPACE column, all later ones do.
  const tables: { resource: Resource; objects: KubeObject[]; withNamespace: boolean }[] = [];
  let withNamespace = false;
  for (const result of results) {
    withNamespace ||= result.query.resource.namespaced && flags.bool('all-namespaces');
    const objects = sortedRows(call, result.objects);
    const { resource } = result.query;
    const last = tables.at(-1);
    if (last && last.resource === resource) last.objects = last.objects.concat(objects);
    else if (objects.length > 0) tables.push({ resource, objects, withNamespace });
  }
  const texts = tables.map(({ resource, objects, withNamespace }) =>
    new TablePrinter(call, { ...resource, kind: objects[0]!.kind }, { withKind, withNamespace }).format(objects),
  );
  proc.stdout.write(texts.join(flags.bool('no-headers') ? '' : '\n'));

  if (tables.length === 0 && errors.length === 0 && !flags.bool('ignore-not-found')) {
    const inNamespace = !flags.bool('all-namespaces') && results.every(({ query }) => query.resource.namespaced);
    proc.stderr.write(inNamespace ? `No resources found in ${call.namespace} namespace.\n` : 'No resources found\n');
  }
  throwAll(errors);
}

function printFormatted(call: Invocation, selection: Selection): void {
  const { results, errors } = readAll(call, selection);
  // kubectl expects one object of one file, and so prints none if any is missing.
  if (selection.oneFile) throwAll(errors);
  const objects = results.flatMap((result) => result.objects);
  if (objects.length === 0 && (selection.single || call.flags.bool('ignore-not-found'))) return throwAll(errors);
  formatPrinter(call)(selection.single ? objects[0]! : asList(sorted(call, objects)));
  throwAll(errors);
}

async function watch(call: Invocation): Promise<void> {
  const { flags, proc } = call;
  if (flags.string('sort-by'))
    proc.stderr.write(
      flags.bool('watch')
        ? 'warning: --watch requested, --sort-by will be ignored for watch events received\n'
        : 'warning: --watch-only requested, --sort-by will be ignored\n',
    );
  const selection = await selectTargets(call, call.args, { typeMeansAll: true, singleType: true });
  const { results, errors } = readAll(call, selection);
  throwAll(errors);
  const [first] = results;
  if (!first) return;

  const { query } = first;
  const withEvents = flags.bool('output-watch-events');
  const options = { withKind: flags.bool('show-kind'), withNamespace: flags.bool('all-namespaces') };
  const table = wantsTable(call) ? new TablePrinter(call, query.resource, options) : undefined;
  const printer = table ? undefined : formatPrinter(call);
  const print = (objects: KubeObject[], type: string): void => {
    if (table) proc.stdout.write(table.format(objects, withEvents ? type : undefined));
    else if (!withEvents && flags.string('output').startsWith('custom-columns')) printer?.(asList(objects));
    else if (withEvents && flags.string('output') === 'json')
      for (const object of objects)
        proc.stdout.write(`{"type":"${type}","object":${toJson(visibleFields(call, object))}}\n`);
    else for (const object of objects) printer?.(withEvents ? { type, object } : object);
  };

  const existing = results.flatMap((result) => result.objects);
  if (existing.length > 0 && !flags.bool('watch-only')) print(table ? sorted(call, existing) : existing, 'ADDED');
  if (results.length > 1) throw new KubectlError('you may only watch a single resource or type of resource at a time');
  await followQuery(call, query, ({ type, object }) => print([object], type));
}
