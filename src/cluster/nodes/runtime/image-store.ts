import { stringsSchema } from '../../../base/schemas';
import { KUBERNETES_VERSION } from '../../constants';
import { FACTS, workedThere } from '../../imported';
import { defineTable } from '../../table-definition';
import type { World } from '../../world';
import { parseImage, type ImageReference } from '../images/reference';
import { pullFailure } from '../images/registries';
import { knownMachine } from '../machine/state';

/** What kind's node image already holds. */
const PRELOADED = [
  'registry.k8s.io/etcd:3.6.5-0',
  'registry.k8s.io/coredns/coredns:v1.12.1',
  'docker.io/kindest/kindnetd:v20250512-df8de77b',
  'docker.io/kindest/local-path-provisioner:v20250214-acbabc1a',
  ...['apiserver', 'controller-manager', 'scheduler', 'proxy'].map(
    (component) => `registry.k8s.io/kube-${component}:${KUBERNETES_VERSION}`,
  ),
];

/** By node. */
const PULLED_IMAGES = defineTable({ name: 'pulled-images', row: stringsSchema });

export function imagesOn(world: World, node: string): string[] {
  return [...PRELOADED, ...(world.table(PULLED_IMAGES).get(node) ?? [])];
}

/** What an import has seen comes first, since the lab knows no private registry. */
function failureOf(world: World, node: string, reference: ImageReference): string | undefined {
  const { full, registry } = reference;
  const pulled = workedThere(world, FACTS.image(full));
  if (pulled === false) return `failed to pull and unpack image "${full}": it failed in the imported cluster too`;
  if (pulled || workedThere(world, FACTS.registry(registry))) return undefined;
  return pullFailure(reference, knownMachine(world, node).os ?? 'linux');
}

/** Returns the reason if the pull fails. */
export function pullImage(world: World, node: string, image: string): string | undefined {
  const reference = parseImage(image);
  const failure = failureOf(world, node, reference);
  if (!failure && !imagesOn(world, node).includes(reference.full))
    world.table(PULLED_IMAGES).set(node, [...(world.table(PULLED_IMAGES).get(node) ?? []), reference.full]);
  return failure;
}

export function removeImages(world: World, node: string): void {
  world.table(PULLED_IMAGES).delete(node);
}
