import { withOffer } from '../../base/offered-command';
import { isKind, kindOf, type KubeObject } from '../../cluster/types';
import type { Invocation } from '../command';
import type { Manifests } from './parse';
import { absenceInWords, creationCommand, missingPrerequisites } from './prerequisites';

const quoted = (word: string): string => (/^[\w./=:,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** After `apply` or `create`: says what the file still lacks, and offers the command that supplies it. */
export function offerPrerequisites(
  { flags, host, path, proc, server }: Invocation,
  { manifests, errors }: Manifests,
): void {
  if (host.concealed?.() || !server.isUp()) return;
  const { api } = server;
  // Input that was piped in is gone, and a second `create` would refuse what the first has made.
  const canRepeat = path === 'apply' && !flags.list('filename').includes('-');
  const again = canRepeat ? [['kubectl', ...proc.argv.slice(1)].map(quoted).join(' ')] : [];
  const defined = manifests.flatMap(({ object }) => {
    const stored: KubeObject | undefined = api.get(kindOf(object), undefined, object.metadata.name ?? '');
    return stored && isKind(stored, 'CustomResourceDefinition') ? stored.spec.names.kind : [];
  });
  if (defined.some((kind) => errors.some(({ message }) => message.includes(`no matches for kind "${kind}"`)))) {
    const note = 'kubectl looks up every kind before it creates anything, so objects of a new CRD need a second run.';
    proc.note(again[0] ? withOffer(note, again[0]) : note);
  }

  const missing = missingPrerequisites(api, manifests);
  if (missing.length === 0) return;
  const wasRefused = missing.some(({ kind }) => kind === 'Namespace');
  const [them, next] = [missing.length > 1 ? 'them' : 'it', canRepeat ? ' and apply again' : ', before you try again'];
  const advice = wasRefused ? `To create ${them}${next}:` : `Pods cannot start without ${them}. To create ${them}:`;
  const command = [creationCommand(missing), ...(wasRefused ? again : [])].join(' &&\n');
  proc.note(withOffer(`${absenceInWords(missing)} ${advice}`, command));
}
