import { withBrand, type Brand } from './brand';
import { inPackage } from './package';
import { withRetiringWorker } from './preview/retire';
import { listen, sendFile } from './server';
import { readSite } from './site';

export async function serve(folder: string | undefined, port: number, brand: Brand): Promise<void> {
  const built = readSite(inPackage('dist'));
  const isAsBuilt = (folder ?? brand.title ?? brand.logo) === undefined;
  const lab = isAsBuilt ? built : withRetiringWorker(withBrand(built, brand));
  if (folder !== undefined) return (await import('./preview/preview')).preview(lab, folder, port);
  const address = await listen(port, (...request) => sendFile(lab, ...request));
  console.log(`DaemonSet Lab is at ${address} (Ctrl-C stops it)`);
}
