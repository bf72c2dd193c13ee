import type { Program } from '../../../sh/types';
import { parseSize } from '../images/stress';
import { locationOf } from '../machine/processes';
import { memoryLimit } from '../runtime/usage';
import type { ProgramNeeds } from './needs';

/** The tools that people use to run a container out of memory. */
export const MEMORY_USERS = ['tail', 'sort', 'head', 'dd'];

/** The bytes that a command's arguments ask for: no end of them for `tail /dev/zero`, or what dd puts in /dev/shm. */
function memoryDemand(name: string, args: readonly string[]): number {
  if (name === 'tail' || name === 'sort') return args.includes('/dev/zero') ? Infinity : 0;
  if (name === 'head')
    return args.includes('/dev/zero') ? parseSize(args.map((word) => word.replace(/^-c/, '')).find(parseSize)) : 0;
  const operand = (key: string): string | undefined =>
    args.find((word) => word.startsWith(`${key}=`))?.slice(key.length + 1);
  const block = parseSize(operand('bs') ?? '512');
  const count = operand('count');
  return operand('of')?.startsWith('/dev/shm/') && count ? block * parseSize(count) : block;
}

/** Wraps a tool so that its container is OOM-killed if the tool asks for more than the memory limit. */
export function withMemoryLimit(
  { recorder, runs, runtime, world }: Pick<ProgramNeeds, 'recorder' | 'runs' | 'runtime' | 'world'>,
  name: string,
  program: Program,
): Program {
  return async (proc) => {
    const wanted = memoryDemand(name, proc.argv.slice(1));
    const { container: key = '' } = locationOf(proc);
    const container = wanted > 0 ? runs.running(key) : undefined;
    if (!container || wanted <= memoryLimit(world, container)) return program(proc);
    recorder.perform('allocate', () => runtime.exceedMemory(key));
    await proc.sleep(Infinity);
    return 0;
  };
}
