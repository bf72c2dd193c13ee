import { distance } from 'fastest-levenshtein';
import type { Mistake, Place } from './mistakes';

/** Why a file cannot be shown as an image. The message does not name the file. */
export class UnusableImage extends Error {}

export const IMAGE_NAME = /\.(png|jpe?g|gif|webp|avif|svg|bmp|tiff?|heic)$/i;

/** Evens out what differs between a name on disk and the same name typed: case, accents' encoding and kinds of space. */
const fold = (path: string): string => path.normalize('NFKC').toLowerCase();

function decode(written: string): string {
  try {
    return decodeURIComponent(written);
  } catch {
    return written;
  }
}

/** The path without `.` and `..`, or nothing if it leaves the folder. */
function normalise(path: string): string | undefined {
  const names: string[] = [];
  for (const name of path.split(/[\\/]/)) {
    if (name === '..') {
      if (names.pop() === undefined) return undefined;
    } else if (name !== '' && name !== '.') names.push(name);
  }
  return names.join('/');
}

/**
 * Finds the images that a lesson's text names. Format 1 began by showing every image as the text that was typed, so
 * one that cannot be shown is reported, stays that text, and does not stop the lesson from compiling.
 */
export class Images {
  readonly mistakes: Mistake[] = [];
  readonly warnings: Mistake[] = [];

  constructor(
    private readonly paths: string[],
    private readonly publish: ((path: string) => string) | undefined,
  ) {}

  /** The image's address in the site. */
  sourceOf(written: string, alt: string, place: Place): string | undefined {
    if (/^(https?:|data:|\/\/)/i.test(written)) {
      const cause = "an image must be a file in the lesson's folder, so this one is shown as text";
      this.warnings.push({ ...place, cause });
      return undefined;
    }
    try {
      const path = this.find(written, place);
      if (!alt) throw new UnusableImage('needs words for those who cannot see it, as in ![Three nodes](nodes.png)');
      return this.publish?.(path);
    } catch (error) {
      if (!(error instanceof UnusableImage)) throw error;
      this.mistakes.push({ ...place, cause: `the image ${written} ${error.message}` });
      return undefined;
    }
  }

  /** A path starts from the step's file, as in an editor's preview, or else from the lesson's folder. */
  private find(written: string, { file }: Place): string {
    const spellings = [written, decode(written.replace(/[?#].*|\\(?=[_()])/g, ''))];
    const tried = [`${file}/../`, ''].flatMap((base) => spellings.flatMap((path) => normalise(base + path) ?? []));
    const found =
      tried.find((path) => this.paths.includes(path)) ??
      tried.flatMap((path) => this.paths.filter((each) => fold(each) === fold(path)))[0];
    if (found) return found;
    if (tried.length === 0 || /^([a-z]:|file:|~)/i.test(written))
      throw new UnusableImage("is outside the lesson's folder: copy the file in");
    const link = this.paths.find((each) => tried.some((path) => path.startsWith(`${each}/`)));
    if (link) throw new UnusableImage(`is behind the link ${link}: copy the file in`);
    const nameOf = (path: string): string => fold(path).replace(/.*[\\/]|\.\w+$/g, '');
    const near = this.paths.find(
      (each) => IMAGE_NAME.test(each) && distance(nameOf(each), nameOf(decode(written))) <= 2,
    );
    throw new UnusableImage(`is not in the lesson's folder${near ? `: did you mean "${near}"?` : ''}`);
  }
}
