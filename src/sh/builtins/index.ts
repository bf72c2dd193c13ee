import type { Shell } from '../shell/shell';
import { FLOW_BUILTINS } from './flow';
import { IO_BUILTINS } from './io';
import { JOB_BUILTINS } from './jobs';
import { NAME_BUILTINS } from './names';
import { OPTION_BUILTINS } from './options';
import { VARIABLE_BUILTINS } from './variables';

/** Gives its status, or throws `CommandError` for the shell to print after the builtin's name. */
export type Builtin = (shell: Shell, args: string[], name: string) => number | Promise<number>;

let builtins: ReadonlyMap<string, Builtin> | undefined;

/** Built on first use, because builtins such as `eval` import the interpreter, which imports this. */
export function allBuiltins(): ReadonlyMap<string, Builtin> {
  return (builtins ??= new Map(
    [FLOW_BUILTINS, IO_BUILTINS, JOB_BUILTINS, NAME_BUILTINS, OPTION_BUILTINS, VARIABLE_BUILTINS].flatMap((group) =>
      Object.entries(group),
    ),
  ));
}
