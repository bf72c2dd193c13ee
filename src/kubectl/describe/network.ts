import type { EndpointSlice } from 'kubernetes-types/discovery/v1';
import type { core, Kinds, KubeObject } from '../../cluster/types';
import type { Invocation } from '../command';
import { unlessForbidden } from '../errors';
import { firstThree, formatLabels, orNone } from '../printers/tables/column';
import type { Description } from './description';

function readyEndpoints(slices: EndpointSlice[], portName: string): string {
  if (slices.length === 0) return '<none>';
  return firstThree(
    slices.flatMap(({ ports, endpoints }) => {
      const ready = (endpoints ?? []).filter(({ conditions }) => conditions?.ready !== false);
      const suffixes = ports?.length
        ? ports.filter(({ name = '' }) => name === portName).map(({ port }) => `:${port}`)
        : [''];
      return suffixes.flatMap((suffix) => ready.map(({ addresses }) => addresses[0] + suffix));
    }),
  );
}

export function describeService(out: Description, service: Kinds['Service'], { api }: Invocation): void {
  const { metadata, spec } = service;
  const labelSelector = `kubernetes.io/service-name=${metadata.name}`;
  const slices = (unlessForbidden(() => api.list('EndpointSlice', { namespace: metadata.namespace, labelSelector })) ??
    []) as unknown as EndpointSlice[];
  out.header(service);
  out.fields({ Selector: formatLabels(spec.selector), Type: spec.type });
  out.optional({ 'IP Family Policy': spec.ipFamilyPolicy });
  out.fields({
    'IP Families': orNone(spec.ipFamilies?.join(',')),
    IP: spec.clusterIP,
    IPs: orNone(spec.clusterIPs?.join(',')),
  });
  out.optional({
    'External IPs': spec.externalIPs?.join(','),
    'Desired LoadBalancer IP': spec.loadBalancerIP,
    'External Name': spec.externalName,
  });
  for (const { name = '', port, protocol, targetPort, nodePort } of spec.ports ?? []) {
    const label = name || '<unset>';
    out.fields({ Port: `${label}\t${port}/${protocol}`, TargetPort: `${targetPort}/${protocol}` });
    if (nodePort) out.fields({ NodePort: `${label}\t${nodePort}/${protocol}` });
    out.fields({ Endpoints: readyEndpoints(slices, name) });
  }
  out.optional({
    'Session Affinity': spec.sessionAffinity,
    'External Traffic Policy': spec.externalTrafficPolicy,
    'Internal Traffic Policy': spec.internalTrafficPolicy,
    'HealthCheck NodePort': spec.healthCheckNodePort,
    'LoadBalancer Source Ranges': spec.loadBalancerSourceRanges?.join(','),
    'Traffic Distribution': spec.trafficDistribution,
  });
}

function describePorts(out: Description, ports: { name?: string; port?: number; protocol?: string }[]): void {
  const rows = ports.map(({ name, port, protocol }) => [name || '<unset>', port ?? '<unset>', protocol]);
  out.section('Ports').table(['Name', 'Port', 'Protocol'], rows);
}

export function describeEndpoints(out: Description, endpoints: Kinds['Endpoints']): void {
  const ips = (addresses: core.EndpointAddress[] = []): string => orNone(addresses.map(({ ip }) => ip).join(','));
  out.header(endpoints);
  const body = out.section('Subsets');
  for (const { addresses, notReadyAddresses, ports } of endpoints.subsets ?? []) {
    body.fields({ Addresses: ips(addresses), NotReadyAddresses: ips(notReadyAddresses) });
    if (ports?.length) describePorts(body, ports);
    out.line();
  }
}

export function describeEndpointSlice(out: Description, slice: EndpointSlice & KubeObject): void {
  out.header(slice);
  out.fields({ AddressType: slice.addressType });
  if (slice.ports?.length) describePorts(out, slice.ports);
  else out.line('Ports: <unset>');
  if (!slice.endpoints?.length) return out.line('Endpoints: <none>');
  const body = out.section('Endpoints');
  for (const { addresses, conditions, hostname, targetRef, nodeName, zone } of slice.endpoints) {
    body.fields({ '- Addresses': orNone(addresses.join(', ')) });
    const details = body.indented();
    details.section('Conditions').fields({ Ready: conditions?.ready ?? '<unset>' });
    details.optional({
      Hostname: hostname ?? '<unset>',
      TargetRef: targetRef && `${targetRef.kind}/${targetRef.name}`,
      NodeName: nodeName ?? '<unset>',
      Zone: zone ?? '<unset>',
    });
  }
}
