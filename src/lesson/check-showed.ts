import { findResource } from '../cluster/api/resources';
import type { Read } from '../workstation/reads';
import type { ShowedCheck } from './check-schema';
import type { Failure } from './failure';
import type { RanCommand, Scene } from './scene';
import { fits } from './text-tests';

function wasRead(object: string, { namespace, through }: ShowedCheck, reads: Read[]): boolean {
  const [type = '', name = '*'] = object.split('/');
  const kind = findResource(type)?.kind;
  const named = new RegExp(`^${name.replaceAll('.', '\\.').replaceAll('*', '.*')}$`);
  return reads.some(
    (read) =>
      read.kind === kind &&
      read.through === through &&
      (namespace === undefined || (read.namespace ?? namespace) === namespace) &&
      read.names.some((each) => named.test(each)),
  );
}

/** The output, without the lines that the learner typed after `echo` or `printf`. */
function foundIn({ command, output }: RanCommand): string {
  const typed = command.match(/\b(echo|printf)\s('[^']*'|"[^"$`]*"|[^|;&\n'"$`])*/g) ?? [];
  const isTyped = (line: string): boolean => line !== '' && typed.some((words) => words.includes(line));
  const lines = output.split('\n');
  return lines.filter((line) => !isTyped(line.trim())).join('\n');
}

export function showedFailure(check: ShowedCheck, { commands }: Scene): Failure | undefined {
  const objects = check.showed;
  // What was read into a file or a variable may be shown by a later command.
  const unshown: Read[] = [];
  for (const ran of commands) {
    const { reads = [] } = ran;
    if (ran.output === '') unshown.push(...reads);
    else if (
      objects.every((object) => wasRead(object, check, reads.length > 0 ? reads : unshown)) &&
      fits(foundIn(ran), { matches: check.printed, lacks: check.lacks })
    )
      return undefined;
  }
  return { message: `No command has shown that about ${objects.map((object) => `\`${object}\``).join(', ')} yet.` };
}
