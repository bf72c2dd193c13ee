import type { Command } from '../command';
import { SERVER } from '../kubeconfig';

export const clusterInfo: Command = {
  path: 'cluster-info',
  flags: [],
  run(call) {
    const { stdout } = call.proc;
    const namespace = call.flags.string('namespace') || 'kube-system';
    try {
      const services = call.api.list('Service', { namespace, labelSelector: 'kubernetes.io/cluster-service=true' });
      stdout.write(`Kubernetes control plane is running at ${SERVER}\n`);
      for (const { metadata, spec } of services) {
        const [port] = spec.ports ?? [];
        const secure = port?.name === 'https' || port?.port === 443;
        const target = secure
          ? `https:${metadata.name}:${port.name ?? ''}`
          : [metadata.name, port?.name ?? []].flat().join(':');
        const title = metadata.labels?.['kubernetes.io/name'] ?? metadata.name;
        stdout.write(`${title} is running at ${SERVER}/api/v1/namespaces/${namespace}/services/${target}/proxy\n`);
      }
    } finally {
      stdout.write("\nTo further debug and diagnose cluster problems, use 'kubectl cluster-info dump'.\n");
    }
  },
};
