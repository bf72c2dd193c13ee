import { CommandError } from '../errors';

type TextTools = typeof import('./just-bash');

let loaded: TextTools | undefined;

/** Waits for the `import()` of a command's code, and fails as that command if the download does. */
export function downloadedTool<T>(code: Promise<T>): Promise<T> {
  return code.catch(() => {
    throw new CommandError('the lab could not download this tool. Check your connection, then reload the page.', 126);
  });
}

/**
 * Downloads just-bash when a text tool is first needed. The caller stays the kernel's running process meanwhile, so
 * no other process runs and no virtual time passes, however long the download takes.
 */
export async function loadTextTools(): Promise<TextTools> {
  return (loaded ??= await downloadedTool(import('./just-bash')));
}
