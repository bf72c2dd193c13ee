import { CommandError, FileError } from '../errors';
import { noteAlternative } from '../instead';
import { openInput } from '../open';
import { baseName } from '../paths';
import type { Reader } from '../streams';
import { taskOf } from '../task';
import type { Process, Program } from '../types';

export const argsOf = (proc: Process): string[] => proc.argv.slice(1);
export const isBusybox = (proc: Process): boolean => proc.machine.flavor === 'busybox';

/** Prints text, and gives the exit code of success. */
export function print(proc: Process, text: string): 0 {
  proc.stdout.write(text);
  return 0;
}

export function warn(proc: Process, message: string): void {
  proc.stderr.write(`${baseName(proc.argv[0] ?? '')}: ${message}\n`);
}

/** How coreutils and BusyBox introduce a failure, with `%` for the operand. */
export type Wording = [coreutils: string, busybox: string];

/** Acts on each operand, reporting file errors and going on. Gives the exit code. */
export async function forEachOperand(
  proc: Process,
  operands: readonly string[],
  wording: Wording,
  action: (operand: string) => unknown,
): Promise<number> {
  let exitCode = 0;
  for (const operand of operands) {
    try {
      await action(operand);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      warn(proc, `${wording[isBusybox(proc) ? 1 : 0].replace('%', () => operand)}: ${error.message}`);
      exitCode = 1;
    }
    await taskOf(proc).spend(0.2);
  }
  return exitCode;
}

export function requireOperands(operands: readonly string[], count: number, what = 'operand'): void {
  if (operands.length < count) throw new CommandError(`missing ${what}`);
}

export const isStandardInput = (operand: string): boolean => operand === '-' || operand === '/dev/stdin';

export function openOperand(proc: Process, operand: string): Reader {
  return isStandardInput(operand) ? taskOf(proc).stdin : openInput(proc.fs, proc.cwd, operand);
}

/** A command that a real machine would have and the lab lacks. `advice` takes the place of the usual alternative. */
export function placeholder(advice?: string | ((proc: Process) => Promise<string>)): Program {
  const program: Program = async (proc) => {
    const refusal = `${baseName(proc.argv[0] ?? '')} is not simulated in this lab\n`;
    proc.stderr.write(refusal);
    if (advice) proc.note(typeof advice === 'string' ? advice : await advice(proc));
    else await noteAlternative(proc, refusal);
    return 127;
  };
  return Object.assign(program, { isPlaceholder: true });
}

export function isPlaceholder(program: Program): boolean {
  return 'isPlaceholder' in program;
}
