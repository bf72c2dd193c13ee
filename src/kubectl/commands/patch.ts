import { equal, type Json } from '../../base/json';
import { StatusError, type WriteOptions } from '../../cluster/api/types';
import { quote } from '../../cluster/go-format';
import type { KubeObject } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { KubectlError, NotSimulatedError, throwAll } from '../errors';
import { looksLikeJson } from '../manifests/documents';
import { readFile } from '../files';
import { JsonSyntaxError, parseJson } from '../manifests/json-syntax';
import { YamlError, YamlLimitError } from '../../base/yaml/cursor';
import { yamlToJson } from '../../base/yaml/values';
import type { ManifestObject } from '../manifests/parse';
import { findSubjects } from '../writing/objects';
import { malformedPatch, oversizedPatch, PATCH_KINDS, patchLocally, type PatchKind } from '../writing/overrides';
import { FILE_FLAGS, WRITE_FLAGS, Writer } from '../writing/writer';

export const patch: Command = {
  path: 'patch',
  flags: [...FILE_FLAGS, ...WRITE_FLAGS, 'local', 'patch', 'patch-file', 'record', 'subresource', 'type'],
  async run(call) {
    const { flags, proc } = call;
    const writer = new Writer(call);
    const [inline, file] = [flags.string('patch'), flags.string('patch-file')];
    if (inline && file) throw new KubectlError('cannot specify --patch and --patch-file together');
    if (!inline && !file)
      throw new KubectlError('must specify --patch or --patch-file containing the contents of the patch');
    if (flags.bool('local') && call.args.length > 0)
      throw new KubectlError('cannot specify --local and server resources');
    const type = PATCH_KINDS.find((name) => name === (flags.string('type').toLowerCase() || 'strategic'));
    if (!type)
      throw new KubectlError(`--type must be one of [${PATCH_KINDS.join(' ')}], not ${quote(flags.string('type'))}`);
    const text =
      file === '/dev/stdin'
        ? await proc.stdin.readAll()
        : inline || readFile(proc.fs, proc.cwd, file, 'unable to read patch file: ');
    const body = parsePatch(text, inline);
    const subresource = subresourceOf(call);

    const { objects, errors } = await findSubjects(call, call.args);
    if (objects.length + errors.length === 0) throw new KubectlError('no objects passed to patch');
    const failures = await writer.each(objects, (object) => {
      if (body instanceof JsonSyntaxError) throw unreadable(writer, type, body);
      const sent = writer.offline ? undefined : send(writer, object, type, body, subresource);
      const patched = sent ?? patchLocally(object, type, body);
      writer.print(
        sent ? writer.recordAfterwards(sent) : patched,
        equal(object, patched) ? 'patched (no change)' : 'patched',
        { marksDryRun: false },
      );
    });
    throwAll([...errors, ...failures]);
  },
};

function send(
  writer: Writer,
  object: ManifestObject,
  type: PatchKind,
  body: Json,
  subresource: WriteOptions['subresource'],
): KubeObject {
  try {
    return writer.patch(object, type, body, { subresource });
  } catch (error) {
    if (!(error instanceof StatusError) || error.reason !== 'UnsupportedMediaType') throw error;
    writer.call.proc.note('A custom resource takes no strategic merge patch. Add `--type merge`.');
    throw new KubectlError(
      `application/strategic-merge-patch+json is not supported by ${object.apiVersion}, Kind=${object.kind}: ${error.message}`,
    );
  }
}

export function subresourceOf({ flags }: Invocation): WriteOptions['subresource'] {
  const name = flags.string('subresource');
  if (name === '' || name === 'status' || name === 'scale') return name || undefined;
  throw new NotSimulatedError(`the subresource ${quote(name)}`);
}

/** kubectl sends what starts with a brace as it is, so a mistake in it is the server's to report. */
function parsePatch(text: string, inline: string): Json | JsonSyntaxError {
  try {
    return looksLikeJson(text) ? parseJson(text) : yamlToJson(text);
  } catch (error) {
    if (error instanceof JsonSyntaxError) return error;
    if (error instanceof YamlLimitError) throw oversizedPatch(error);
    throw error instanceof YamlError ? new KubectlError(`unable to parse ${quote(inline)}: ${error.message}`) : error;
  }
}

function unreadable({ offline, call }: Writer, type: PatchKind, error: JsonSyntaxError): Error {
  call.proc.note(
    'A patch that starts with { must be JSON: keys in double quotes, and the whole of it in single quotes for the shell.',
  );
  if (offline) return malformedPatch(type, error);
  return new StatusError(
    400,
    'BadRequest',
    type === 'strategic' ? error.message : `error decoding patch: ${error.message}`,
  );
}
