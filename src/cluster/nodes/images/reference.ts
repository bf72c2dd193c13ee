import { Random } from '../../../base/random';

export interface ImageReference {
  registry: string;
  /** Without the registry: `library/busybox`. */
  repository: string;
  tag?: string;
  digest?: string;
  /** As containerd names it: `docker.io/library/busybox:1.36`. */
  full: string;
}

const NAME = /^([^:@]*(?::\d+\/[^:@]*)?)(?::([^@]*))?(?:@(.*))?$/;
const PATH_COMPONENT = /^[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*$/;

function split(image: string): Omit<ImageReference, 'full'> {
  const [, name = '', tag, digest] = NAME.exec(image) ?? [];
  const [first = '', ...rest] = name.split('/');
  const hasRegistry = rest.length > 0 && (/[.:A-Z]/.test(first) || first === 'localhost');
  const registry = hasRegistry && first !== 'index.docker.io' ? first : 'docker.io';
  const path = hasRegistry ? rest.join('/') : name;
  const repository = registry === 'docker.io' && !path.includes('/') ? `library/${path}` : path;
  return { registry, repository, tag: tag ?? (digest === undefined ? 'latest' : undefined), digest };
}

/** Why the text is not an image's name, if it is not. */
export function imageNameError(image: string): string | undefined {
  const { repository, tag, digest } = split(image);
  if (repository !== repository.toLowerCase())
    return `invalid reference format: repository name (${repository}) must be lowercase`;
  const valid =
    repository.split('/').every((component) => PATH_COMPONENT.test(component)) &&
    (tag === undefined || /^\w[\w.-]{0,127}$/.test(tag)) &&
    (digest === undefined || /^sha256:[0-9a-f]{64}$/.test(digest));
  return valid ? undefined : 'invalid reference format';
}

export function parseImage(image: string): ImageReference {
  const parts = split(image);
  const { registry, repository, tag, digest } = parts;
  return { ...parts, full: `${registry}/${repository}${digest ? `@${digest}` : `:${tag}`}` };
}

const imageIds = new Map<string, string>();

export function imageId({ registry, repository, digest, full }: ImageReference): string {
  let id = imageIds.get(full);
  if (!id) imageIds.set(full, (id = `${registry}/${repository}@${digest ?? `sha256:${digestOf(full, 64)}`}`));
  return id;
}

/** Hex digits that stand in for a hash: the same text always gives the same ones. */
export function digestOf(text: string, length: number): string {
  let seed = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) seed = Math.imul(seed ^ text.charCodeAt(i), 0x01000193);
  return new Random(seed).hex(length);
}
