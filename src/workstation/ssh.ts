import { withOffer } from '../base/offered-command';
import { shellWord } from '../base/shell-word';
import type { Cluster } from '../cluster/cluster';
import { allMachines } from '../cluster/nodes/machine/state';
import type { Process } from '../sh/types';

/** The options of ssh that take the next word. */
const VALUED = /^-[A-Za-z]*[BbcDEeFIiJLlmOopQRSWw]$/;

/** The note for `ssh`, with the `docker exec` command that does the same. */
export function sshAdvice({ api, world }: Cluster, { argv }: Process): string {
  const args = argv.slice(1);
  let at = 0;
  while (args[at]?.startsWith('-')) at += VALUED.test(args[at]!) ? 2 : 1;
  const host = args[at]?.replace(/^.*@/, '') ?? '';
  const names = allMachines(world).map(({ name }) => name);
  const byAddress = api.list('Node').find(({ status }) => status?.addresses?.some(({ address }) => address === host));
  const wanted = byAddress?.metadata.name ?? host;
  const node = names.find((name) => name === wanted) ?? names.find((name) => name.endsWith(`-${wanted}`));
  if (!node)
    return `${host && `No node is called ${host}. `}The nodes are containers: \`docker ps\` lists them, and \`docker exec -it NODE bash\` opens a shell on one.`;

  // ssh joins its words for the remote shell to read, and on a kind node everybody is root.
  const script = args
    .slice(at + 1)
    .join(' ')
    .replace(/^(-- )?(sudo )?/, '');
  const remote =
    /^[\w ./=:,@+-]*$/.test(script) && !/^(cd |\w+=)/.test(script) ? script : `bash -c ${shellWord(script)}`;
  const command = script ? `docker exec ${node} ${remote}` : `docker exec -it ${node} bash`;
  return withOffer('The nodes are containers, so docker takes the place of ssh:', command);
}
