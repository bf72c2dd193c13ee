import type { Event, KubeObject } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { isNotFound, KubectlError, throwAll, unlessForbidden } from '../errors';
import { findTargets } from '../targets';
import { hasFiles } from '../writing/objects';

export const describe: Command = {
  path: 'describe',
  flags: ['all-namespaces', 'selector', 'filename', 'kustomize', 'recursive', 'show-events', 'chunk-size'],
  async run(call) {
    const { args, flags, proc } = call;
    if (args.length === 0 && !hasFiles(call))
      throw new KubectlError(
        'You must specify the type of resource to describe. Use "kubectl api-resources" for a complete list of supported resources.',
      );
    const { objects, errors, single } = await findTargets(call, args, { typeMeansAll: true });

    if (single && args.length === 2 && isNotFound(errors[0])) {
      const all = await findTargets(call, args.slice(0, 1), { typeMeansAll: true });
      const byPrefix = all.objects.filter(({ metadata }) => metadata.name.startsWith(args[1]!));
      if (byPrefix.length > 0) return proc.stdout.write(`${(await describeAll(call, byPrefix)).join('\n')}\n`);
    }

    if (objects.length > 0) proc.stdout.write((await describeAll(call, objects)).join('\n\n'));
    else if (errors.length === 0)
      proc.stderr.write(
        flags.bool('all-namespaces') ? 'No resources found\n' : `No resources found in ${call.namespace} namespace.\n`,
      );
    throwAll(errors);
  },
};

async function describeAll(call: Invocation, objects: KubeObject[]): Promise<string[]> {
  // The describers are large, so they are not part of the first download.
  const { describeObject } = await import('../describe');
  if (!call.flags.bool('show-events')) return objects.map((object) => describeObject(call, object, undefined));
  const eventsByName = new Map<string | undefined, Event[]>(objects.map(({ metadata }) => [metadata.name, []]));
  for (const namespace of new Set(objects.map(({ metadata }) => metadata.namespace)))
    for (const event of unlessForbidden(() => call.api.list('Event', { namespace })) ?? [])
      if (event.involvedObject.namespace === namespace) eventsByName.get(event.involvedObject.name)?.push(event);
  return objects.map((object) => describeObject(call, object, eventsByName.get(object.metadata.name)));
}
