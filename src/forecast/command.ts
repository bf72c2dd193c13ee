import { applyCommand, kustomizationDirectory } from '../base/file-commands';
import { LIMITS } from '../base/limits';
import { shellWord } from '../base/shell-word';
import type { Cluster } from '../cluster/cluster';
import { TIMING } from '../cluster/timing';
import { currentNamespace } from '../kubectl/kubeconfig';
import type { Remedy } from '../protocol/groups';
import { CommandError } from '../sh/errors';
import { resolvePath } from '../sh/files';
import { parseOptions } from '../sh/text/options';
import { print } from '../sh/tools/tool';
import type { Process } from '../sh/types';
import { isTooLarge } from '../view/draft';
import { Headless } from '../workstation/headless';
import { readOperand } from '../workstation/lab-files';
import { forecastApply, type Copy } from './forecast';
import type { PreviewOptions } from './host';
import { findRemedies } from './remedies/remedies';
import { FORMATS, reportOf, type Format } from './report';

const USAGE = 'usage: lab preview -f FILE [-n NAMESPACE] [-o json|markdown]';

function readArguments(args: string[]): { name: string; namespace?: string; format?: Format } {
  const { flags, all, operands } = parseOptions(args, 'f:n:o:', {
    long: { filename: 'f', namespace: 'n', output: 'o' },
  });
  // kubectl takes `-o=json` too.
  const [name, namespace, output] = ['f', 'n', 'o'].map((letter) => flags.get(letter)?.replace(/^=/, ''));
  if (!name || operands.length > 0) throw new CommandError(USAGE);
  if (all.filter(([letter]) => letter === 'f').length > 1) throw new CommandError('preview one file at a time');
  const format = FORMATS.find((each) => each === output);
  if (output !== undefined && !format) throw new CommandError(`-o takes json or markdown, not "${output}"`);
  return { name, namespace, format };
}

/** The copy has the machine's files, but not this process's input, pipes or directory. */
function commandFor(proc: Process, name: string, text: string): string {
  const isOnDisk = name !== '-' && proc.machine.fs.stat(resolvePath(proc.cwd, name))?.type === 'file';
  return isOnDisk
    ? `cd ${shellWord(proc.cwd)} && ${applyCommand(name)}`
    : `printf %s ${shellWord(text)} | kubectl apply -f -`;
}

/** The process stays the kernel's running one meanwhile, so it takes no more virtual time than any other read. */
export async function runPreview(
  cluster: Cluster,
  proc: Process,
  args: string[],
  { withholds, giveWay }: PreviewOptions,
): Promise<number> {
  const { name, namespace, format } = readArguments(args);
  const directory = kustomizationDirectory(name);
  if (directory) throw new CommandError(`build it first: kubectl kustomize ${directory} | lab preview -f -`);
  const text = await readOperand(proc, name);
  if (withholds?.(text))
    throw new CommandError('the preview is hidden for now, because it would answer a question that is still open');
  const draft = { name, text, namespace: namespace ?? currentNamespace(proc.fs) };
  if (isTooLarge(draft))
    throw new CommandError(
      `a preview takes at most ${LIMITS.analysedCharacters / 1024} KiB and ${LIMITS.analysedObjects} objects`,
    );
  await proc.sleep(TIMING.kubectlCall);
  const command = commandFor(proc, name, text) + (namespace === undefined ? '' : ` -n ${shellWord(namespace)}`);
  const world = cluster.world.snapshot();
  const copy: Copy = (snapshot) => Headless.restore(snapshot, undefined, giveWay);
  const forecasted = await forecastApply(copy, world, draft, command);
  const find = (key: string, nodes: string[]): Promise<Remedy[]> =>
    findRemedies(copy, world, { source: 'file', key, nodes, draft, namespace });
  return print(proc, await reportOf(forecasted, name, find, format));
}
