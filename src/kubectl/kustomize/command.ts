import { FileError, resolvePath } from '../../sh/files';
import type { Invocation } from '../command';
import { KubectlError } from '../errors';
import { build, type Built } from './build';

const RESTRICTORS = ['LoadRestrictionsRootOnly', 'LoadRestrictionsNone'];

/** In a directory each object gets a file, whose name starts with its namespace if there are several. */
function filesOf({ documents }: Built, directory: string): [path: string, text: string][] {
  const namespaced = documents.filter(({ id }) => !id.clusterScoped);
  const isMixed = new Set(namespaced.map(({ id }) => id.namespace || 'default')).size > 1;
  return documents.map(({ id, text }) => {
    const namespace = isMixed && !id.clusterScoped ? id.namespace || 'default' : '';
    const name = [namespace, id.group, id.version, id.kind, id.name].filter(Boolean).join('_').toLowerCase();
    return [`${directory}/${name}.yaml`, text];
  });
}

export function runKustomize({ proc, args, flags }: Invocation): void {
  if (args.length > 1) throw new KubectlError('specify one path to kustomization.yaml');
  const restrictor = flags.string('load-restrictor');
  if (!RESTRICTORS.includes(restrictor))
    throw new KubectlError(
      `illegal flag value --load-restrictor ${restrictor}; legal values: [${RESTRICTORS.join(' ')}]`,
    );
  const built = build(proc, args[0] ?? '.', { rootOnly: restrictor === RESTRICTORS[0] });
  const output = flags.string('output');
  if (!output) return proc.stdout.write(built.text);
  const isDirectory = proc.fs.stat(resolvePath(proc.cwd, output))?.type === 'directory';
  for (const [path, text] of isDirectory ? filesOf(built, output) : [[output, built.text] as const])
    try {
      proc.fs.write(resolvePath(proc.cwd, path), text);
    } catch (error) {
      throw error instanceof FileError ? new KubectlError(`open ${path}: ${error.message.toLowerCase()}`) : error;
    }
}
