import type { Cluster } from '../cluster/cluster';
import { CommandError } from '../sh/errors';
import { print } from '../sh/tools/tool';
import type { Process } from '../sh/types';
import { readOperand } from '../workstation/lab-files';
import { Dump } from './dump';
import { load, SETTLING } from './load';
import { ImportRefusal } from './refusal';
import { reportOf, reportText } from './report';

/** `lab import FILE...` */
export async function runImport(cluster: Cluster, proc: Process, args: string[]): Promise<number> {
  const names = args.filter((word) => word !== '-f');
  if (names.length === 0 || names.some((name) => /^-./.test(name))) throw new CommandError('usage: lab import FILE...');
  const texts: string[] = [];
  for (const name of names) texts.push(await readOperand(proc, name));
  try {
    const dump = await Dump.read(texts.join('\n---\n'), () => {});
    load(cluster, dump);
    await proc.sleep(SETTLING);
    proc.note('This has replaced the cluster. Undo brings the old one back.');
    return print(proc, reportText(reportOf(cluster.api, dump)));
  } catch (error) {
    throw error instanceof ImportRefusal ? new CommandError(error.message) : error;
  }
}
