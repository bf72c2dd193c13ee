import { CommandError } from '../errors';

type TextTools = typeof import('./just-bash');

let loaded: TextTools | undefined;

/**
 * Downloads just-bash when a text tool is first needed. The caller stays the kernel's running process meanwhile, so
 * no other process runs and no virtual time passes, however long the download takes.
 */
export async function loadTextTools(): Promise<TextTools> {
  return (loaded ??= await import('./just-bash').catch(() => {
    throw new CommandError('the lab could not download this tool. Check your connection, then reload the page.', 126);
  }));
}
