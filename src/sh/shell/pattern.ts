import { own } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { FileError, LimitError } from '../errors';
import { resolvePath } from '../paths';
import type { FileSystem } from '../types';

const CLASSES: Record<string, string> = {
  alpha: 'A-Za-z',
  digit: '0-9',
  alnum: 'A-Za-z0-9',
  upper: 'A-Z',
  lower: 'a-z',
  space: '\\s',
  blank: ' \\t',
  punct: '!-\\/:-@\\[-`{-~',
  xdigit: '0-9A-Fa-f',
  print: ' -~',
  graph: '!-~',
  cntrl: '\\x00-\\x1f',
};
const TOKEN = /\\[^]|\*+|\[[!^]?\]?(?:\[:\w+:\]|\\[^]|[^\]\\])*\]|[^]/gu;

/** A run of any characters, or a test of one. */
type Step = '*' | ((character: string) => boolean);

function expandClasses(text: string): string {
  return text.replace(/\[:(\w+):\]/g, (whole, name: string) => own(CLASSES, name) ?? whole);
}

export function escapePattern(text: string): string {
  return text.replace(/[\\*?[\]!^-]/g, '\\$&');
}

function stepOf(token: string): Step {
  if (token.startsWith('*')) return '*';
  if (token === '?') return () => true;
  if (token.length < 3 || !token.startsWith('[')) {
    const wanted = token.length > 1 && token.startsWith('\\') ? token.slice(1) : token;
    return (character) => character === wanted;
  }
  try {
    const set = new RegExp(
      expandClasses(token)
        .replace(/^\[!/, '[^')
        .replace(/^(\[\^?)\]/, '$1\\]'),
    );
    return (character) => set.test(character);
  } catch {
    return () => false;
  }
}

/** A shell wildcard pattern. It follows all ways of matching at once, so no pattern can make it backtrack for ever. */
export class Pattern {
  private readonly steps: Step[];
  private visited = 0;

  constructor(pattern: string) {
    this.steps = (pattern.match(TOKEN) ?? []).map(stepOf);
  }

  get startsWithStar(): boolean {
    return this.steps[0] === '*';
  }

  matches(text: string): boolean {
    return this.lengthsAt(text, 0).at(-1) === text.length;
  }

  /** The lengths of the matches that start at `start`, shortest first. With `backward`, of those that end there. */
  lengthsAt(text: string, start: number, backward = false): number[] {
    const steps = backward ? this.steps.toReversed() : this.steps;
    const lengths: number[] = [];
    let states = new Set([0]);
    for (let length = 0; states.size > 0; length++) {
      for (const state of states) if (steps[state] === '*') states.add(state + 1);
      if ((this.visited += states.size) > LIMITS.patternSteps)
        throw new LimitError(`${LIMITS.patternSteps} steps in a pattern`);
      if (states.has(steps.length)) lengths.push(length);
      const character = text[backward ? start - length - 1 : start + length];
      if (character === undefined) break;
      const next = new Set<number>();
      for (const state of states) {
        const step = steps[state];
        if (step === '*') next.add(state);
        else if (step?.(character)) next.add(state + 1);
      }
      states = next;
    }
    return lengths;
  }
}

function namesIn(fs: FileSystem, directory: string): string[] {
  try {
    return fs.list(directory);
  } catch (error) {
    if (error instanceof FileError) return [];
    throw error;
  }
}

/** The existing paths that a pattern names, in order. `found` is called with their number at each level. */
export function glob(fs: FileSystem, cwd: string, text: string, found: (count: number) => void): string[] {
  let paths = [''];
  for (const [index, segment] of text.split('/').entries()) {
    const pattern = /[*?[]/.test(segment.replace(/\\./g, '')) ? new Pattern(segment) : undefined;
    paths = paths.flatMap((path) => {
      const directory = index > 0 ? `${path}/` : '';
      if (!pattern) return directory + segment.replace(/\\(.)/g, '$1');
      return namesIn(fs, resolvePath(cwd, directory))
        .filter((name) => (!name.startsWith('.') || segment.startsWith('.')) && pattern.matches(name))
        .map((name) => directory + name);
    });
    found(paths.length);
  }
  return paths.filter((path) => {
    const entry = fs.stat(resolvePath(cwd, path), path.endsWith('/') ? undefined : { follow: false });
    return entry && (!path.endsWith('/') || entry.type === 'directory');
  });
}
