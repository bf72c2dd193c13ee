import { distance } from 'fastest-levenshtein';
import { imageOf } from './catalog';
import type { ImageReference } from './reference';

const WELL_KNOWN = (
  'docker.io registry.k8s.io gcr.io k8s.gcr.io quay.io ghcr.io nvcr.io mcr.microsoft.com public.ecr.aws cgr.dev ' +
  'cr.fluentbit.io docker.elastic.co registry.gitlab.com icr.io lscr.io dhi.io'
).split(' ');
const REGIONAL = /^(us|eu|asia|uk|de|jp|au)\.[gi]cr\.io$/;
/** Addresses, names without a dot, and domains that public DNS never has. */
const NOT_PUBLIC = /^[\d.]+$|^[^.]*$|(^|\.)(example(\.(com|net|org))?|invalid|test|local|localhost|internal)$/;

/** The lab cannot ask DNS, so it takes a host to exist unless it cannot, or is a slip for a well-known one. */
function exists(host: string): boolean {
  if (WELL_KNOWN.includes(host) || REGIONAL.test(host)) return true;
  return !NOT_PUBLIC.test(host) && WELL_KNOWN.every((known) => distance(host, known) > 2);
}

/** What containerd reports if it cannot pull the image for this operating system. */
export function pullFailure(
  { registry, repository, tag, digest, full }: ImageReference,
  os: string,
): string | undefined {
  const resolving = `failed to pull and unpack image "${full}": failed to resolve reference "${full}"`;
  const [host = '', port = '443'] = registry.split(':');
  if (!exists(host)) {
    const url = `https://${registry}/v2/${repository}/manifests/${digest ?? tag}`;
    const local = host === 'localhost' || /^[\d.]+$/.test(host);
    const why = local
      ? `dial tcp ${host === 'localhost' ? '[::1]' : host}:${port}: connect: connection refused`
      : `dial tcp: lookup ${host} on 172.18.0.1:53: no such host`;
    return `${resolving}: failed to do request: Head "${url}": ${why}`;
  }
  const { tags, unknown } = imageOf(full);
  if (tag && !digest && tags?.test(tag) === false)
    return `rpc error: code = NotFound desc = ${resolving}: ${full}: not found`;
  if (os === 'linux' || unknown || repository === 'pause') return undefined;
  return `rpc error: code = NotFound desc = failed to pull and unpack image "${full}": no match for platform in manifest: not found`;
}
