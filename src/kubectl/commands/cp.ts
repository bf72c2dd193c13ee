import { notFound } from '../../cluster/api/errors';
import { quote } from '../../cluster/go-format';
import type { Pod } from '../../cluster/types';
import { FileError, resolvePath } from '../../sh/files';
import { baseName, joinPath, parentOf } from '../../sh/paths';
import { isBusybox } from '../../sh/tools/tool';
import type { Output, Program } from '../../sh/types';
import type { Command, Invocation } from '../command';
import { pack, unpack, type Archive } from '../containers/archive';
import { execIn, refuseCompleted } from '../containers/exec';
import { defaultContainer } from '../containers/pods';
import { KubectlError } from '../errors';
import { storedResource } from '../resource-names';

interface FileSpec {
  namespace?: string;
  pod?: string;
  path: string;
}

function parseFileSpec(word: string): FileSpec {
  const colon = word.indexOf(':');
  const path = word.slice(colon + 1).replace(/(?<=.)\/$/, '');
  if (colon < 0) return { path };
  const [pod, namespace, ...extra] = word.slice(0, colon).split('/').reverse();
  if (colon === 0 || extra.length > 0)
    throw new KubectlError('filespec must match the canonical format: [[namespace/]pod:]file/path');
  return { namespace, pod, path };
}

export const cp: Command = {
  path: 'cp',
  flags: ['container', 'no-preserve', 'retries'],
  async run(call) {
    const [source, destination, extra] = call.args.map(parseFileSpec);
    if (!source || !destination || extra) throw new KubectlError('source and destination are required');
    if (source.pod && destination.pod) throw new KubectlError('one of src or dest must be a local file specification');
    if (!source.path || !destination.path) throw new KubectlError('filepath can not be empty');
    if (source.pod) return copyFromPod(call, source, destination.path);
    if (destination.pod) return copyToPod(call, source.path, destination);
    throw new KubectlError('one of src or dest must be a remote file specification');
  },
};

/** `remarks` is where kubectl says which container it chose. */
async function runTar(call: Invocation, spec: FileSpec, remarks: Output, program: Program): Promise<void> {
  const name = spec.pod ?? '';
  const pod: Pod | undefined = call.api.get('Pod', spec.namespace || call.namespace, name);
  if (!pod) throw notFound(storedResource('pods'), name);
  refuseCompleted(pod);
  const container = call.flags.string('container') || defaultContainer(call, pod, false, remarks);
  await execIn(call, pod, container, ['tar'], { program });
}

async function copyToPod(call: Invocation, source: string, destination: FileSpec): Promise<void> {
  const { flags, proc } = call;
  const local = resolvePath(proc.cwd, source);
  if (!proc.fs.stat(local)) throw new KubectlError(`${source} doesn't exist in local filesystem`);
  const archive = onLocalFile('open', source, () => pack(proc.fs, local));
  await runTar(call, destination, proc.stderr, (tar) => {
    const { path } = destination;
    const keepsModes = !flags.bool('no-preserve');
    if (tar.fs.stat(resolvePath(tar.cwd, path))?.type === 'directory')
      return unpack(tar, archive, path, baseName(source), keepsModes);
    return unpack(tar, archive, path.includes('/') ? parentOf(path) : '.', baseName(path), keepsModes);
  });
}

async function copyFromPod(call: Invocation, source: FileSpec, destination: string): Promise<void> {
  const { proc } = call;
  let archive: Archive = [];
  await runTar(call, source, proc.stdout, (tar) => {
    try {
      archive = pack(tar.fs, resolvePath(tar.cwd, source.path));
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      // tar ends its archive before it complains, and kubectl often exits in between.
      proc.note(
        `Nothing was copied, though kubectl reports no error. In that container, ${source.path}: ${error.message}.`,
      );
      return 0;
    }
    if (source.path.startsWith('/'))
      tar.stdout.write(`tar: ${isBusybox(tar) ? "removing leading '/'" : "Removing leading `/'"} from member names\n`);
    return 0;
  });

  let advice = ` (consider using "kubectl exec -n ${quote(source.namespace ?? '')} ${quote(source.pod ?? '')} -- tar cf - ${quote(source.path)} | tar xf -")`;
  for (const [path, entry] of archive) {
    const shown = path ? joinPath(destination, path).replace(/^\.\//, '') : destination;
    const target = resolvePath(proc.cwd, shown);
    const directory = entry.type === 'directory' ? target : parentOf(target);
    onLocalFile('mkdir', directory === target ? shown : parentOf(shown), () =>
      proc.fs.makeDirectory(directory, { parents: true }),
    );
    if (entry.type === 'file') onLocalFile('open', shown, () => proc.fs.write(target, entry.text));
    if (entry.type !== 'link') continue;
    proc.stderr.write(`warning: skipping symlink: ${quote(shown)} -> ${quote(entry.target)}${advice}\n`);
    advice = '';
  }
}

/** Fails in Go's words. */
function onLocalFile<T>(operation: string, path: string, act: () => T): T {
  try {
    return act();
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    throw new KubectlError(
      `${operation} ${path}: ${error.code === 'EEXIST' ? 'not a directory' : error.message.toLowerCase()}`,
    );
  }
}
