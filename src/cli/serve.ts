import { inPackage } from './package';
import { listen, sendFile } from './server';
import { readSite } from './site';

export async function serve(folder: string | undefined, port: number): Promise<void> {
  const lab = readSite(inPackage('dist'));
  if (folder !== undefined) return (await import('./preview/preview')).preview(lab, folder, port);
  const address = await listen(port, (...request) => sendFile(lab, ...request));
  console.log(`DaemonSet Lab is at ${address} (Ctrl-C stops it)`);
}
