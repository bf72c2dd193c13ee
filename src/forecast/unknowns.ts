import { allContainers } from '../cluster/api/pod-resources';
import { imageOf, isOwnProgram } from '../cluster/nodes/images/catalog';
import type { core } from '../cluster/types';
import { STAND_INS } from '../protocol/groups';
import type { Observer } from './observer';

function unknownAbout({ image = '', command: [program] = [] }: core.Container): string | [] {
  const described = imageOf(image);
  if (described.unknown)
    return `The lab does not know ${image}, and runs a stand-in. It cannot tell whether the real image exists, starts or passes its probes.`;
  if (described.daemon && (program === undefined || isOwnProgram(described, program)))
    return `The program in ${image} is a stand-in. The real one may refuse these arguments or this configuration.`;
  return [];
}

/** What the lab cannot know about the images of the Pods that have been created since Apply. */
export function unknownsOf({ cluster, original }: Observer): string[] {
  const created = cluster.api.list('Pod').filter(({ metadata }) => !original.has(metadata.uid));
  const particular = new Set(created.flatMap(({ spec }) => allContainers(spec).flatMap(unknownAbout)));
  return [...particular, STAND_INS];
}
