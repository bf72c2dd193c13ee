// Whether a command needs something that the real image has and the lab's likeness of it does not.

import { BUILTINS } from '../../../sh/builtins';
import { baseName } from '../../../sh/files';
import type { Command, Part, Word } from '../../../sh/syntax/ast';
import { parse } from '../../../sh/syntax/parse';
import { isPlaceholder } from '../../../sh/tools/tool';
import type { Machine, Program } from '../../../sh/types';
import type { Image } from '../images/descriptions';
import { isKernelSetting } from '../machine/kernel-settings';
import type { Mount, PodRun } from './pod-runs';

export interface Surroundings {
  image: Image;
  programs: Machine['programs'];
  run: PodRun;
  mounts: readonly Mount[];
}

/** A word is undefined if it cannot be known before the script runs. */
type Words = readonly (string | undefined)[];

const SHELLS = /^(sh|ash|bash|dash)$/;
const WRAPPERS = /^(exec|env|nohup|nice|time|timeout|busybox)$/;
const READERS = /^(cat|cd|chmod|cp|find|install|ls|mv|tail)$/;
/** What every container has, in the lab too. */
const COMMON_FILES = /^\/((dev|proc|sys|tmp)(\/|$)|etc\/(hostname|hosts|passwd|resolv\.conf)$|$)/;
const DEEPEST_SCRIPT = 4;

function textOf({ parts }: Word): string | undefined {
  const texts = parts.map((part: Part) =>
    'value' in part ? part.value : part.type === 'DoubleQuoted' ? textOf(part) : undefined,
  );
  return texts.includes(undefined) ? undefined : texts.join('');
}

function commandsIn(node: unknown): Command[] {
  if (typeof node !== 'object' || node === null) return [];
  const inner = Object.values(node).flatMap(commandsIn);
  return 'redirections' in node ? [node as Command, ...inner] : inner;
}

/** The kubelet keeps no owners, but only a controller's Pods have generated names. */
export function isOfWorkload({ pod }: PodRun): boolean {
  return pod.metadata.generateName !== undefined;
}

function isSimulated(program: Program, name: string, args: Words): boolean {
  if (name === 'mount') return args.length === 0;
  // What it would run is a program of the node, of which the lab knows only a few.
  if (name === 'chroot' || name === 'nsenter') return false;
  const isKnown = (word = ''): boolean => word.startsWith('-') || isKernelSetting(word.split('=')[0]!);
  return !isPlaceholder(program) && (name !== 'sysctl' || args.every(isKnown));
}

/** Reads commands without running them, so that a container which cannot be acted out logs no false errors. */
class Search {
  /** Of an image made for one program, the lab knows neither all the other programs nor the files. */
  private readonly mayHaveMore: boolean;
  private readonly functions = new Set<string>();
  private readonly read = new Set<string>();

  constructor(private readonly around: Surroundings) {
    this.mayHaveMore = Boolean(around.image.base && around.image.daemon?.configurable);
  }

  inCommand([name, ...args]: Words, depth: number): string | undefined {
    if (name === undefined) return this.mayHaveMore ? 'a program that it names at run time' : undefined;
    if (this.functions.has(name)) return undefined;
    const { programs, run } = this.around;
    const base = baseName(name);
    const program = programs.get(base);
    if (this.mountOf(name) || !(program || (depth > 0 && BUILTINS.has(name)))) return this.inFile(name, depth);
    // Somebody who runs a bare Pod is waiting for its answer, and is better served by "not simulated".
    if (program && !isSimulated(program, base, args)) return isOfWorkload(run) ? base : undefined;

    if (WRAPPERS.test(base)) {
      const at = args.findIndex((word) => !/^(-|\w+=|\d)/.test(word ?? ''));
      return at < 0 ? undefined : this.inCommand(args.slice(at), depth);
    }
    if (SHELLS.test(base) || name === '.' || name === 'source') {
      const at = args.findIndex(
        (word, index) => !/^[-+]/.test(word ?? '') && !/^[-+]\w*o$/.test(args[index - 1] ?? ''),
      );
      const script = args[at];
      if (script === undefined) return at < 0 ? undefined : this.inCommand([script], depth);
      const isInline = args.slice(0, at).some((word) => /^-\w*c/.test(word ?? ''));
      return isInline ? this.inScript(script, depth + 1) : this.inFile(script, depth);
    }
    const isOfImage = (word = ''): boolean => word.startsWith('/') && !COMMON_FILES.test(word) && !this.mountOf(word);
    return this.mayHaveMore && READERS.test(base) ? args.find(isOfImage) : undefined;
  }

  private inScript(source: string, depth: number): string | undefined {
    if (depth > DEEPEST_SCRIPT || this.read.has(source)) return undefined;
    this.read.add(source);
    const commands = commandsIn(parse(source).statements);
    for (const command of commands) if (command.type === 'FunctionDef') this.functions.add(command.name);
    for (const command of commands) {
      if (command.type !== 'SimpleCommand' || !command.name) continue;
      const missing = this.inCommand([command.name, ...command.args].map(textOf), depth);
      if (missing) return missing;
    }
    return undefined;
  }

  /** A script in a ConfigMap or Secret is read too. If that has no such key, the failure is a true one. */
  private inFile(path: string, depth: number): string | undefined {
    const mount = this.mountOf(path);
    const files = mount && this.around.run.volumes?.find(({ name }) => name === mount.volume)?.files;
    if (!files) return this.mayHaveMore ? path : undefined;
    const key = mount.subPath || path.slice(mount.path.length + 1);
    return this.inScript(files.find((file) => file.path === key)?.text ?? '', depth + 1);
  }

  private mountOf(path: string): Mount | undefined {
    return this.around.mounts.findLast((mount) => `${path}/`.startsWith(`${mount.path}/`));
  }
}

/** The first program or file that `argv` needs and that only the real image has. */
export function missingPart(argv: readonly string[], around: Surroundings): string | undefined {
  return new Search(around).inCommand(argv, 0);
}
