// What a dump shows about images, volumes and programs, for the Pods that the lab will start later.

import { allContainers } from '../cluster/api/pod-resources';
import { FACTS } from '../cluster/imported';
import { parseImage } from '../cluster/nodes/images/reference';
import { pullFailure } from '../cluster/nodes/images/registries';
import { statusesOf } from './pod-states';
import type { SpecInUse } from './specs';

const PULL_FAILURES = ['ErrImagePull', 'ImagePullBackOff'];

const isPrivate = (registry: string): boolean =>
  pullFailure(parseImage(`${registry}/any/image`), 'linux') !== undefined;

export function factsOf(specs: SpecInUse[], absentOwners: string[]): Map<string, boolean> {
  const [assumed, failed, worked] = [new Set(absentOwners.map(FACTS.owner)), new Set<string>(), new Set<string>()];
  for (const { namespace, spec, state, pod } of specs) {
    if (state === 'ended') continue;
    const statuses = pod ? statusesOf(pod) : [];
    for (const container of allContainers(spec)) {
      const { full, registry } = parseImage(container.image ?? '');
      const status = statuses.find(({ name }) => name === container.name);
      const { waiting, terminated } = status?.state ?? {};
      assumed.add(FACTS.program(namespace, container)).add(FACTS.image(full));
      if (isPrivate(registry)) assumed.add(FACTS.registry(registry));
      if (PULL_FAILURES.includes(waiting?.reason ?? '')) failed.add(FACTS.image(full));
      else if (status && !waiting) worked.add(FACTS.image(full));
      if (waiting?.reason === 'CrashLoopBackOff' || terminated?.exitCode)
        failed.add(FACTS.container(namespace, container));
      else if (status?.ready) worked.add(FACTS.container(namespace, container));
    }
    if (state === 'stuck') continue;
    // The others are the lab's own to mount.
    const foreign = spec.volumes?.filter(
      (each) => !(each.emptyDir ?? each.configMap ?? each.secret ?? each.projected ?? each.downwardAPI),
    );
    for (const volume of foreign ?? []) assumed.add(FACTS.volume(volume));
  }
  const facts = new Map([...assumed].map((fact) => [fact, true]));
  for (const fact of failed) if (!worked.has(fact)) facts.set(fact, false);
  return facts;
}
