import { currentNamespace } from '../kubectl/kubeconfig';
import type { SnippetChange } from '../protocol/file-analysis';
import type { SnippetBlock } from '../protocol/steps';
import { resolvePath } from '../sh/files';
import { insertSnippet } from '../view/file/snippet';
import type { Scene } from './scene';

/** What Insert would do to the snippet's file in `directory`. It writes nothing. */
export function changeBySnippet(
  { cluster, fs, directory }: Pick<Scene, 'cluster' | 'fs' | 'directory'>,
  snippet: SnippetBlock,
  subject: string | undefined,
): SnippetChange {
  const entry = fs.stat(resolvePath(directory, snippet.file));
  if (entry?.type !== 'file') return { refusal: `There is no \`${snippet.file}\` in this directory.` };
  return insertSnippet(cluster, { text: entry.text, namespace: currentNamespace(fs) }, snippet, subject);
}
