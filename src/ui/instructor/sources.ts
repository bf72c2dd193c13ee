// From dropped files to text. A course platform hands a class's files over as one zip.

import { unzipSync } from 'fflate';
import { LIMITS } from '../../base/limits';
import { textOf } from '../files';
import type { Source } from './inbox';

const TOO_LARGE = `is larger than the limit of ${LIMITS.handInBytes / 2 ** 20} MiB.`;
/** Folders, and what macOS adds to a zip. */
const NOT_A_DOCUMENT = /\/$|(^|\/)(\.|__MACOSX)/;

export function pasted(text: string): Source {
  const name = 'the pasted text';
  return text.length > LIMITS.handInBytes ? { name: 'The pasted text', problem: TOO_LARGE } : { name, text };
}

function filesInZip(bytes: Uint8Array): File[] {
  let size = 0;
  const entries = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if ((size += originalSize) > LIMITS.handInBytes) throw new RangeError(TOO_LARGE);
      return !NOT_A_DOCUMENT.test(name);
    },
  });
  return Object.entries(entries).map(([name, content]) => new File([content.slice()], name));
}

async function sourceOf(file: File): Promise<Source> {
  const { name } = file;
  return textOf(file).then(
    (text) => ({ name, text }),
    () => ({ name, problem: 'could not be read. If it is a folder, choose the files in it.' }),
  );
}

export async function sourcesIn(file: File): Promise<Source[]> {
  const { name, size } = file;
  if (size > LIMITS.handInBytes) return [{ name, problem: TOO_LARGE }];
  if (!/\.zip$/i.test(name)) return [await sourceOf(file)];
  try {
    return await Promise.all(filesInZip(new Uint8Array(await file.arrayBuffer())).map(sourceOf));
  } catch (error) {
    return [{ name, problem: error instanceof RangeError ? TOO_LARGE : 'could not be unpacked.' }];
  }
}
