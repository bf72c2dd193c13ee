import { quote } from '../../cluster/go-format';
import { resolvePath } from '../../sh/files';
import { downloadedTool } from '../../sh/tools/load';
import type { Process } from '../../sh/types';
import type { Invocation } from '../command';
import { KubectlError, NotSimulatedError, throwAll } from '../errors';
import { readFile } from '../files';

export interface SourceFile {
  name: string;
  text: string;
  /** Made by kustomize, so that its line numbers are in no file. */
  isBuilt?: boolean;
}

/** The text of everything that `-f` or `-k` names. If one path is missing, kubectl reads none. */
export async function readSourceFiles({ proc, flags }: Invocation): Promise<SourceFile[]> {
  const names = flags.list('filename');
  const directory = flags.string('kustomize');
  if (directory) {
    if (names.length > 0) throw new KubectlError('only one of -f or -k can be specified');
    if (flags.bool('recursive')) throw new KubectlError("the -k flag can't be used with -f or -R");
    const { build } = await downloadedTool(import('../kustomize/build'));
    return [{ name: directory, text: build(proc, directory).text, isBuilt: true }];
  }
  if (names.some((name) => /^https?:\/\//.test(name))) throw new NotSimulatedError('reading a manifest from a URL');
  if (names.filter((name) => name === '-').length > 1)
    throw new KubectlError('standard input cannot be used for multiple arguments');

  const errors: Error[] = [];
  const paths = names.flatMap((name) => {
    const matches = name === '-' ? [name] : expandPattern(proc, name);
    if (matches.length === 0) errors.push(new KubectlError(`the path ${quote(name)} does not exist`));
    return matches.flatMap((match) => (match === '-' ? match : filesAt(proc, match, flags.bool('recursive'))));
  });
  throwAll(errors);
  if (paths.length === 0)
    throw new KubectlError(`error reading [${names.join(' ')}]: recognized file extensions are [.json .yaml .yml]`);

  const files = [];
  for (const path of paths)
    files.push(
      path === '-'
        ? { name: 'STDIN', text: await proc.stdin.readAll() }
        : { name: path, text: readFile(proc.fs, proc.cwd, path) },
    );
  return files;
}

export function typeAt(proc: Process, path: string): string | undefined {
  return proc.fs.stat(resolvePath(proc.cwd, path))?.type;
}

/** kubectl expands `*` and `?` in a file's name itself, which shows when the name is quoted. */
function expandPattern(proc: Process, path: string): string[] {
  if (typeAt(proc, path)) return [path];
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  if (!/[*?]/.test(path) || typeAt(proc, folder || '.') !== 'directory') return [];
  const names = proc.fs.list(resolvePath(proc.cwd, folder || '.'));
  return names.filter((name) => matchesWildcards(path.slice(folder.length), name)).map((name) => folder + name);
}

/** Whether `text` fits a pattern in which `*` stands for anything and `?` for one character. */
export function matchesWildcards(pattern: string, text: string): boolean {
  let ends = [0];
  for (const character of pattern.split('')) {
    const [first = Infinity] = ends;
    if (character === '*') ends = Array.from({ length: text.length + 1 - first }, (_, index) => first + index);
    else
      ends = ends
        .filter((end) => end < text.length && (character === '?' || character === text[end]))
        .map((end) => end + 1);
  }
  return ends.includes(text.length);
}

function filesAt(proc: Process, path: string, recursive: boolean): string[] {
  if (typeAt(proc, path) !== 'directory') return [path];
  const folder = resolvePath(proc.cwd, path);
  return proc.fs.list(folder).flatMap((name) => {
    const child = `${path.replace(/\/+$/, '')}/${name}`.replace(/^\.\//, '');
    const isFolder = proc.fs.stat(resolvePath(folder, name), { follow: false })?.type === 'directory';
    if (isFolder) return recursive ? filesAt(proc, child, true) : [];
    return /\.(json|ya?ml)$/.test(name) ? [child] : [];
  });
}
