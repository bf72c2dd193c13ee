import { posix } from 'node:path';
import { escapeUTF8 } from 'entities/escape';
import { CommandError } from './errors';
import { UnreadableFile } from './files';
import { readImage, type SiteImage } from './images';
import { PAGE, textOf, withFiles, type SiteFiles } from './site';

/** A site's own title, and the file of its own logo. */
export interface Brand {
  title?: string;
  logo?: string;
}

function readLogo(file: string): SiteImage {
  try {
    const { path, content } = readImage(file);
    return { path: `assets/logo-${posix.basename(path)}`, content };
  } catch (error) {
    throw error instanceof UnreadableFile ? new CommandError(`The logo ${file} ${error.message}.`) : error;
  }
}

/** Changes only the head of the page, from which the lab reads both as it starts. */
export function withBrand(site: SiteFiles, { title, logo }: Brand): SiteFiles {
  let page = textOf(site, PAGE);
  if (title !== undefined) page = page.replace(/(?<=<title>)[^<]*/, () => escapeUTF8(title));
  if (logo === undefined) return withFiles(site, { [PAGE]: page });
  const { path, content } = readLogo(logo);
  page = page.replace(/<link rel="icon"[^>]*>/, `<link rel="icon" href="./${path}" data-own />`);
  return withFiles(new Map([...site, [path, content]]), { [PAGE]: page });
}
