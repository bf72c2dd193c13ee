import { notSimulated } from '../../../sh/errors';
import type { Process } from '../../../sh/types';
import { portsOf, startUpLines } from '../images/catalog';
import { locationOf } from '../machine/processes';
import type { ProgramNeeds } from './needs';
import { listen } from './servers';

/** An image's own program, started by a script. */
export async function daemon(needs: Pick<ProgramNeeds, 'recorder' | 'runs'>, proc: Process): Promise<number> {
  const { container: key = '' } = locationOf(proc);
  const container = needs.runs.running(key);
  if (!container) return 1;
  // The description covers only a start by the container's script, and no other use, such as `nginx -t`.
  if (container.instance.launch.runs === 'daemon' || !needs.recorder.isRecording())
    throw notSimulated(`running ${proc.argv.join(' ')}`);
  for (const line of startUpLines(container.instance.image, proc.argv, proc.now())) proc.stdout.write(`${line}\n`);
  for (const port of portsOf(container.instance.image, container.spec, proc.argv)) listen(needs, proc, { port });
  proc.trap('TERM');
  await proc.nextSignal();
  return 0;
}
