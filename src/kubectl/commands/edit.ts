import { equal, type Json } from '../../base/json';
import { StatusError } from '../../cluster/api/types';
import { quote, toJson } from '../../cluster/go-format';
import type { KubeObject } from '../../cluster/types';
import { findProgram } from '../../sh/lookup';
import { taskOf } from '../../sh/task';
import type { Command, Invocation } from '../command';
import { isNotFound, isReportable, KubectlError, NotSimulatedError, PlainError, throwAll } from '../errors';
import { readFile } from '../files';
import { patchBetween, withLastApplied } from '../manifests/apply';
import { readDocuments } from '../manifests/documents';
import { identityProblem, parseManifests, type ManifestObject } from '../manifests/parse';
import { namespaceConflict, noteHints } from '../manifests/read';
import { withoutManagedFields } from '../printers/print';
import { toYaml } from '../printers/yaml';
import { qualifiedName } from '../resource-names';
import { findTargets } from '../targets';
import { quotedName } from '../writing/objects';
import { removeScratch, scratchPath, writeScratch } from '../writing/scratch';
import { FILE_FLAGS, Writer } from '../writing/writer';
import { subresourceOf } from './patch';

const HEADER = `# Please edit the object below. Lines beginning with a '#' will be ignored,
# and an empty file will abort the edit. If an error occurs while saving this file will be
# reopened with the relevant failures.
#
`;

/** Full-screen editors. The lab opens its own editor in their place. */
const SCREEN_EDITORS = /^(\S*\/)?(vi|vim|nvim|nano|pico|emacs|code)( |$)/;

export const edit: Command = {
  path: 'edit',
  flags: [...FILE_FLAGS, 'field-manager', 'output', 'output-patch', 'record', 'save-config', 'subresource', 'validate'],
  async run(call) {
    const { proc } = call;
    const writer = new Writer(call);
    if (subresourceOf(call) === 'scale') throw new NotSimulatedError('editing the scale subresource');
    const { objects, errors } = await findTargets(call, call.args, { typeMeansAll: true });
    throwAll(errors);
    if (objects.length === 0) throw new KubectlError('edit cancelled, no objects found');
    const originals = objects.map((object) => withoutManagedFields(object) as KubeObject);
    const shown =
      originals.length === 1 ? originals[0] : { apiVersion: 'v1', items: originals, kind: 'List', metadata: {} };
    const asJson = call.flags.string('output') === 'json';
    const original = asJson ? `${toJson(shown, 4)}\n` : toYaml(shown);

    const path = scratchPath(proc, 'kubectl-edit', asJson ? '.json' : '.yaml');
    const cancel = (why: string): void => {
      removeScratch(proc, path);
      proc.stderr.write(`Edit cancelled, ${why}.\n`);
    };
    const preserved = (error: Error): Error => {
      if (proc.fs.stat(path)) proc.stderr.write(`A copy of your changes has been stored to ${quote(path)}\n`);
      return error;
    };
    let text = original;
    let complaints: string[] = [];
    for (;;) {
      writeScratch(proc, path, (asJson ? '' : HEADER + complaints.map(asComment).join('')) + text);
      await openEditor(call, path);
      const edited = readFile(proc.fs, '/', path);
      if (complaints.length > 0 && equal(meaning(edited), meaning(text)))
        throw preserved(new KubectlError('Edit cancelled, no valid changes were saved.'));
      if (equal(meaning(edited), meaning(original))) return cancel('no changes made');
      try {
        complaints = save(writer, originals, edited, path);
      } catch (error) {
        throw isReportable(error) && !(error instanceof PlainError) ? preserved(error) : error;
      }
      if (complaints.length === 0) return removeScratch(proc, path);
      text = withoutComments(edited);
      if (meaning(edited) === '' && writer.options.fieldValidation === 'Ignore') return cancel('saved file was empty');
    }
  },
};

function withoutComments(text: string): string {
  return text
    .split('\n')
    .filter((line) => !/^\s*#(?!!)/.test(line))
    .join('\n');
}

/** A text's content without its comments and layout, for telling whether an edit changed anything. */
function meaning(text: string): Json {
  const {
    values: [first],
    problem,
  } = readDocuments(text);
  return problem || first == null ? withoutComments(text).trim() : first;
}

function asComment(complaint: string): string {
  return `${complaint.replace(/^/gm, '# ')}\n#\n`;
}

async function openEditor({ host, proc }: Invocation, path: string): Promise<void> {
  const editor = proc.env.get('KUBE_EDITOR') || proc.env.get('EDITOR');
  if (!editor || SCREEN_EDITORS.test(editor)) {
    if (host.edit) {
      await host.edit(proc, path, editor);
      return;
    }
    removeScratch(proc, path);
    proc.note("Set KUBE_EDITOR to a command that changes a file, such as 'sed -i s/old/new/'.");
    throw new NotSimulatedError('a full-screen editor');
  }
  const argv =
    editor.includes(' ') && /["'\\]/.test(editor)
      ? ['bash', '-c', `${editor} ${quote(path)}`]
      : [...editor.split(' '), path];
  const found = typeof findProgram(taskOf(proc).machine, argv[0] ?? '', proc.cwd, proc.env.get('PATH')) === 'object';
  if (found && (await proc.run(argv)) === 0) return;
  removeScratch(proc, path);
  throw new KubectlError(
    !found ? `unable to launch the editor ${quote(editor)}` : `there was a problem with the editor ${quote(editor)}`,
  );
}

/** Sends the edits, and gives the complaints with which to reopen the file. */
function save(writer: Writer, originals: KubeObject[], text: string, path: string): string[] {
  const { call } = writer;
  const {
    values: [first = null],
    problem,
  } = readDocuments(text);
  const invalid = problem?.replace('error converting YAML to JSON: ', '') ?? identityProblem(first);
  noteHints(call, { name: path, text });
  if (invalid) {
    const cause = { field: '<nil>', message: `Invalid value: "The edited file failed validation": ${invalid}` };
    return [refusal(call, originals[0]!, new StatusError(422, 'Invalid', '', { causes: [cause] }), path)];
  }
  const { manifests, errors } = parseManifests(text, 'edited-file', { resources: call.api.resources() });
  if (errors[0]) return [`The edited file had a syntax error: ${errors[0].message}`];
  throwAll(manifests.flatMap(({ object }) => namespaceConflict(object, call.namespace) ?? []));
  return manifests.flatMap(({ object }) => {
    const original = originals.find(({ metadata }) => metadata.uid === object.metadata.uid);
    if (!original) throw new KubectlError(`no original object found for ${qualifiedName(object)}`);
    try {
      call.proc.stdout.write(`${qualifiedName(original)} ${sendEdit(writer, original, object)}\n`);
      return [];
    } catch (error) {
      if (!(error instanceof StatusError)) throw error;
      return refusal(call, original, error, path);
    }
  });
}

function sendEdit(writer: Writer, original: KubeObject, given: ManifestObject): string {
  const { flags, proc } = writer.call;
  const edited = writer.recorded(flags.bool('save-config') ? withLastApplied(given) : given);
  if (equal(original, edited)) return 'skipped';
  const identity = ({ apiVersion, kind, metadata }: ManifestObject): unknown[] => [apiVersion, kind, metadata.name];
  if (!equal(identity(original), identity(edited)))
    throw new KubectlError('At least one of apiVersion, kind and name was changed');
  const { type, patch } = patchBetween(original, edited, original);
  if (flags.bool('output-patch')) proc.stdout.write(`Patch: ${toJson(patch)}\n`);
  writer.patch(original, type, patch, { subresource: subresourceOf(writer.call) });
  return 'edited';
}

/** Gives the complaint for an invalid object. Any other refusal ends the edit. */
function refusal(call: Invocation, object: KubeObject, error: StatusError, path: string): string {
  const subject = quotedName(call, object);
  if (isNotFound(error))
    throw new PlainError(
      `error: ${subject} could not be found on the server\nThe edits you made on deleted resources have been saved to ${quote(path)}`,
    );
  if (error.reason !== 'Invalid')
    throw new PlainError(
      `error: ${subject} could not be patched: ${error.message}\nYou can run \`kubectl replace -f ${path}\` to try this update again.`,
    );
  call.proc.stderr.write(`error: ${subject} is invalid\n`);
  const causes = (error.details.causes ?? []).map(({ field, message }) => `\n* ${field}: ${message}`);
  return `${subject} was not valid${causes.length > 0 ? ':' : ''}${causes.join('')}`;
}
