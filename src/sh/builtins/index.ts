import type { Builtin } from '../shell/shell';
import { FLOW_BUILTINS } from './flow';
import { IO_BUILTINS } from './io';
import { JOB_BUILTINS } from './jobs';
import { NAME_BUILTINS } from './names';
import { OPTION_BUILTINS } from './options';
import { VARIABLE_BUILTINS } from './variables';

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries({
    ...FLOW_BUILTINS,
    ...IO_BUILTINS,
    ...JOB_BUILTINS,
    ...NAME_BUILTINS,
    ...OPTION_BUILTINS,
    ...VARIABLE_BUILTINS,
  }),
);
