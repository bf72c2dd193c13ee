import { imageOf } from './catalog';
import type { ImageReference } from './reference';

const PUBLIC_REGISTRY =
  /^(docker\.io|registry\.k8s\.io|(\w+\.)?gcr\.io|quay\.io|ghcr\.io|nvcr\.io|mcr\.microsoft\.com|public\.ecr\.aws|cr\.fluentbit\.io|docker\.elastic\.co|registry\.gitlab\.com)$/;

/** What containerd reports if it cannot pull the image for this operating system. */
export function pullFailure(
  { registry, repository, tag, digest, full }: ImageReference,
  os: string,
): string | undefined {
  const resolving = `failed to pull and unpack image "${full}": failed to resolve reference "${full}"`;
  if (!PUBLIC_REGISTRY.test(registry)) {
    const url = `https://${registry}/v2/${repository}/manifests/${digest ?? tag}`;
    const [host = '', port = '443'] = registry.split(':');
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
