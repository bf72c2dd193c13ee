import type { Cluster } from '../cluster/cluster';
import { allMachines, SHORTAGES } from '../cluster/nodes/machine/state';
import { completeKubectl } from '../kubectl/complete';
import { BUILTINS } from '../sh/builtins';
import { resolvePath } from '../sh/files';
import { quoteWithBackslashes } from '../sh/text/escapes';
import { isPlaceholder } from '../sh/tools/tool';
import type { Machine } from '../sh/types';
import { ADD_OPTIONS } from './lab-node-add';
import { HOME, LOGIN_ENVIRONMENT } from './machine';
import type { SavedShell } from './saved-shell';

export interface Completion {
  /** Where the text that a candidate replaces begins. */
  from: number;
  candidates: string[];
}

interface Scene {
  cluster: Cluster;
  machine: Machine;
  cwd: string;
  saved: SavedShell | undefined;
}

const TOKEN = /(?:\\[^]|'[^']*'|"[^"$]*"|[^\s|&;()<>`\\])+|[|&;()<>`\n]/g;
/** Words that stand before a command's name. */
const PREFIX = /^(\w+=.*|do|then|else|elif|if|while|until|time|watch|xargs|command|exec|timeout|\d+[sm]?|-\w+|!|\{)$/;
const TOOL_WORDS = new Map([
  ['docker', 'exec ps restart start stop'],
  ['kind', 'get version'],
  ['kind get', 'clusters nodes'],
  ['lab', 'help import node preview'],
  ['lab node', 'add pressure remove'],
]);
/** What follows each option of `lab node add`. */
const ADD_VALUES = new Map<string, string[]>([
  ...ADD_OPTIONS.map((option): [string, string[]] => [option, []]),
  ['--os', ['linux', 'windows']],
  ['--size', ['1x1Gi', '2x8Gi', '4x16Gi', '8x32Gi']],
]);
const LONGEST_COMMAND = 2000;

/** The words of the last command, ending with the one at the cursor, which may be empty. */
function lastCommand(text: string): { words: string[]; isRedirected: boolean } {
  const tokens = [...text.matchAll(TOKEN)];
  const last = tokens.at(-1);
  const isInWord = last && last.index + last[0].length === text.length && !/^[|&;()<>`\n]$/.test(last[0]);
  const all = [...tokens.map(([token]) => token), ...(isInWord ? [] : [''])].filter((token) => token !== '\\\n');
  const words = all.slice(all.findLastIndex((token) => /^[|&;(`\n]$/.test(token)) + 1);
  while (words.length > 1 && PREFIX.test(words[0] ?? '')) words.shift();
  return { words, isRedirected: /^[<>]$/.test(words.at(-2) ?? '') };
}

function files({ machine: { fs }, cwd }: Scene, word: string, onlyDirectories = false): string[] {
  const typed = word.slice(0, word.lastIndexOf('/') + 1);
  const directory = resolvePath(cwd, typed.replace(/^~/, HOME).replace(/\\(.)/g, '$1'));
  if (fs.stat(directory)?.type !== 'directory') return [];
  return fs.list(directory).flatMap((name) => {
    const isDirectory = fs.stat(resolvePath(directory, name))?.type === 'directory';
    if ((onlyDirectories && !isDirectory) || (name.startsWith('.') && word === typed)) return [];
    return `${typed}${quoteWithBackslashes(name)}${isDirectory ? '/' : ''}`;
  });
}

function commands({ machine, saved }: Scene): string[] {
  return [
    ...[...machine.programs].flatMap(([name, program]) => (isPlaceholder(program) ? [] : name)),
    ...BUILTINS.keys(),
    ...(saved?.aliases.map(([name]) => name) ?? []),
    ...(saved?.functions.map((source) => source.split('(', 1).join('').trim()) ?? []),
  ];
}

/** What can follow the words so far, for docker, kind and lab. */
function toolWords({ world }: Cluster, words: (string | undefined)[]): string[] | undefined {
  if (words.slice(0, 3).join(' ') === 'lab node add') return ADD_VALUES.get(words.at(-1) ?? '') ?? ADD_OPTIONS;
  const typed = words.filter((word) => !word?.startsWith('-')).join(' ');
  if (/^(docker (exec|(start|stop|restart)\b.*)|lab node (remove|pressure))$/.test(typed))
    return allMachines(world).map(({ name }) => name);
  if (typed.startsWith('lab node pressure ')) return [...SHORTAGES, 'none'];
  return TOOL_WORDS.get(typed)?.split(' ');
}

async function candidatesFor(scene: Scene, words: string[]): Promise<string[]> {
  const [first = '', word = ''] = [words[0], words.at(-1)];
  if (words.length === 1) return word.includes('/') ? files(scene, word) : word ? commands(scene) : [];
  const alias = scene.saved?.aliases.find(([name]) => name === first)?.[1] ?? first;
  const [name, ...args] = [...alias.trim().split(/\s+/), ...words.slice(1)];
  if (name === 'kubectl' || name === 'k') {
    const flag = /^(--filename|--kustomize|--patch-file)=/.exec(word)?.[0];
    if (flag) return files(scene, word.slice(flag.length)).map((path) => flag + path);
    if (
      /^(-k|--kustomize)$/.test(args.at(-2) ?? '') ||
      (args[0] === 'kustomize' && args.length > 1 && !word.startsWith('-'))
    )
      return files(scene, word, true);
    const wantsFile = /^(-f|--filename|--patch-file)$/.test(args.at(-2) ?? '') && !args.includes('logs');
    if (args[0] === 'cp' && args.length > 1 && !word.startsWith('-') && !args.at(-2)?.startsWith('-'))
      return [...files(scene, word), ...(await completeKubectl(scene.cluster, scene.machine.fs, args))];
    return wantsFile ? files(scene, word) : completeKubectl(scene.cluster, scene.machine.fs, args);
  }
  if (name === 'lab' && args[0] === 'import' && args.length > 1) return files(scene, word);
  if (name === 'lab' && args[0] === 'preview' && args.length > 1) {
    const before = args.at(-2) ?? '';
    if (/^(-f|--filename)$/.test(before)) return files(scene, word);
    if (/^(-n|--namespace)$/.test(before)) return completeKubectl(scene.cluster, scene.machine.fs, ['get', '-n', word]);
    return /^(-o|--output)$/.test(before) ? ['json', 'markdown'] : ['--filename', '--namespace', '--output'];
  }
  return toolWords(scene.cluster, [name, ...args.slice(0, -1)]) ?? files(scene, word, name === 'cd');
}

export async function complete(scene: Scene, textBeforeCursor: string): Promise<Completion> {
  const text = textBeforeCursor.slice(-LONGEST_COMMAND);
  const { words, isRedirected } = lastCommand(text);
  const variable = /\$\{?(\w*)$/.exec(text)?.[1];
  const word = variable ?? words.at(-1) ?? '';
  let candidates: string[];
  if (variable !== undefined)
    candidates = [...(scene.saved?.variables.length ? scene.saved.variables : LOGIN_ENVIRONMENT)].map(([name]) => name);
  else candidates = isRedirected ? files(scene, word) : await candidatesFor(scene, words);
  return {
    from: textBeforeCursor.length - word.length,
    candidates: [...new Set(candidates)].filter((candidate) => candidate.startsWith(word)).sort(),
  };
}
