// The script that repeats a learner's edits and commands on their own machine.

import { shellWord } from '../../base/shell-word';
import type { CommandInstruction, FileInstruction, Recipe } from '../../lesson/recipe';
import { HOME } from '../../workstation/machine';
import { spellOutKubectl } from '../../workstation/short-name';
import { type Renamed, withKindNames } from './node-names';
import { commented, script } from './script';

const LONGEST_WAIT = 360;
/** A real cluster is a little slower than the lab, and less punctual. */
const MARGIN = 3;
const INTERRUPTED = 130;

/** With the real home folder, `cd` and `~` would lead a command to the learner's own files. */
const OWN_HOME = [
  "# The folder work stands for the lab's home folder. kubectl and docker keep their usual settings.",
  'export KUBECONFIG="${KUBECONFIG:-$HOME/.kube/config}" DOCKER_CONFIG="${DOCKER_CONFIG:-$HOME/.docker}"',
  'export HOME="$PWD/work"',
  'mkdir -p "$HOME"',
  'be_in() { [ "$PWD" = "$1" ] || { mkdir -p "$1" && cd "$1"; } || exit; }',
];

const FROM_FILES = [
  '# The earliest commands are no longer known, so this starts from your files.',
  '[ ! -d files ] || cp -R files/. ~',
  '[ ! -d tmp ] || cp -R tmp/. /tmp',
];

/** A path of the lab as a word of the script. The script writes nowhere but in its home folder and /tmp. */
function pathWord(path: string): string | undefined {
  if (path === HOME) return '~';
  if (path.startsWith(`${HOME}/`)) return `~/${shellWord(path.slice(HOME.length + 1))}`;
  return /^\/tmp(\/|$)/.test(path) ? shellWord(path) : undefined;
}

/** Turns the lab's home folder, where a command spells it out, into the script's. A here-document is left alone. */
function withOwnHome(command: string): string {
  const home = new RegExp(`(?<![\\w./-])${HOME}(?![\\w.-])`, 'g');
  return command.replace(/(?<!<)<<(?!<).*\n[^]*|'[^']*'|"(?:\\.|[^"\\])*"|(?:\\.|<<<|[^'"<\\])+/g, (part) => {
    if (/^<<(?!<)/.test(part)) return part.replace(/.*/, withOwnHome);
    const variable = { "'": `'"$HOME"'`, '"': '${HOME}' }[part.charAt(0)] ?? '"$HOME"';
    return part.replace(home, () => variable);
  });
}

function writing(word: string, text: string): string {
  if (!text.endsWith('\n')) return `printf %s ${shellWord(text)} > ${word}`;
  let end = 'EOF';
  while (text.includes(end)) end += '_';
  return `cat > ${word} <<'${end}'\n${text}${end}`;
}

function fileLines({ path, text }: FileInstruction, renamed: Renamed): string[] {
  const word = pathWord(path);
  if (word === undefined || path.startsWith('/tmp/kubectl-edit-')) return [];
  return [writing(word, withKindNames(text, renamed)), ''];
}

function commandLines({ command, wait, exitCode = INTERRUPTED }: CommandInstruction, renamed: Renamed): string[] {
  const pause = wait > 0 ? [`sleep ${Math.min(Math.ceil(wait / 1000) + MARGIN, LONGEST_WAIT)}`] : [];
  if (/(^|[\n;&|])\s*lab\s/.test(command)) return [...pause, commented(`Only the lab has this:\n${command}`), ''];
  if (exitCode === INTERRUPTED) return [...pause, commented(`Stopped before it ended:\n${command}`), ''];
  return [...pause, withOwnHome(withKindNames(command.trimEnd(), renamed)), ''];
}

/** Script lines that provide whichever of the lab's shell conveniences `text` uses, such as `k` for kubectl. */
function shellSetup(text: string): string[] {
  const shortName = [
    '# In the lab, k is short for kubectl.',
    'mkdir -p bin',
    writing('bin/k', '#!/bin/sh\nexec kubectl "$@"\n'),
    'chmod +x bin/k',
    'export PATH="$PWD/bin:$PATH"',
    '',
  ];
  return [
    ...(spellOutKubectl(text) === text ? [] : shortName),
    ...(/\balias\s/.test(text) ? ['shopt -s expand_aliases'] : []),
  ];
}

/** `start` is the lesson's folder, and `texts` are those of the learner's files. */
export function commandsScript(recipe: Recipe, start: string, texts: string[], renamed: Renamed): string {
  const lines: string[] = [];
  let current: string | undefined;
  // The command that changed folder may be one that the script leaves out, or one that fails on a second run.
  function enter(directory: string | undefined): void {
    const word = directory !== undefined && directory !== current && pathWord(directory);
    if (word) lines.push(`be_in ${word}`);
    current = directory ?? current;
  }
  enter(start);
  for (const instruction of recipe.instructions) {
    enter(instruction.directory);
    lines.push(...('path' in instruction ? fileLines(instruction, renamed) : commandLines(instruction, renamed)));
  }
  return script('What was done in the lab. A command that failed there fails here too, and the rest go on.', [
    ...shellSetup([...lines, ...texts].join('\n')),
    ...OWN_HOME,
    ...(recipe.whole ? [] : FROM_FILES),
    '',
    ...lines,
  ]);
}
