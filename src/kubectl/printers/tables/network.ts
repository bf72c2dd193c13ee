import type { EndpointSlice } from 'kubernetes-types/discovery/v1';
import type { Ingress, IngressClass, NetworkPolicy } from 'kubernetes-types/networking/v1';
import { formatSelector } from '../../../cluster/api/selectors';
import type { core, Kinds } from '../../../cluster/types';
import { AGE, firstThree, formatLabels, NAME, orNone, table } from './column';

type Service = Kinds['Service'];

function balancerAddresses(status: Service['status'] | Ingress['status']): string[] {
  return (status?.loadBalancer?.ingress ?? []).flatMap(({ ip, hostname }) => ip || hostname || []).sort();
}

function externalAddress({ spec, status }: Service): string {
  if (spec.type === 'ExternalName') return spec.externalName ?? '';
  const addresses = [...balancerAddresses(status), ...(spec.externalIPs ?? [])].join(',');
  return addresses || (spec.type === 'LoadBalancer' ? '<pending>' : '<none>');
}

function servicePorts({ spec }: Service): string {
  const ports = spec.ports?.map(
    ({ port, nodePort, protocol }) => `${port}${nodePort ? `:${nodePort}` : ''}/${protocol}`,
  );
  return orNone(ports?.join(','));
}

function endpointAddresses({ subsets = [] }: core.Endpoints): string {
  if (subsets.length === 0) return '<none>';
  return firstThree(
    subsets.flatMap(({ addresses = [], ports }) =>
      (ports?.map(({ port }) => `:${port}`) ?? ['']).flatMap((port) => addresses.map(({ ip }) => ip + port)),
    ),
  );
}

export const NETWORK_TABLES = {
  Service: table<Service>(
    {
      NAME,
      TYPE: ({ spec }) => spec.type ?? '',
      'CLUSTER-IP': ({ spec }) => orNone(spec.clusterIP),
      'EXTERNAL-IP': externalAddress,
      'PORT(S)': servicePorts,
      AGE,
    },
    { SELECTOR: ({ spec }) => formatLabels(spec.selector) },
  ),
  Endpoints: table<core.Endpoints>({ NAME, ENDPOINTS: endpointAddresses, AGE }),
  EndpointSlice: table<EndpointSlice>({
    NAME,
    ADDRESSTYPE: ({ addressType }) => addressType,
    PORTS: ({ ports }) => firstThree((ports ?? []).map(({ port, name }) => port ?? name ?? '*')) || '<unset>',
    ENDPOINTS: ({ endpoints }) => firstThree((endpoints ?? []).flatMap(({ addresses }) => addresses)) || '<unset>',
    AGE,
  }),
  Ingress: table<Ingress>({
    NAME,
    CLASS: ({ spec }) => orNone(spec?.ingressClassName),
    HOSTS: ({ spec }) => firstThree((spec?.rules ?? []).flatMap(({ host }) => host || [])) || '*',
    ADDRESS: ({ status }) => balancerAddresses(status).join(','),
    PORTS: ({ spec }) => (spec?.tls?.length ? '80, 443' : '80'),
    AGE,
  }),
  IngressClass: table<IngressClass>({
    NAME,
    CONTROLLER: ({ spec }) => spec?.controller ?? '',
    PARAMETERS: ({ spec: { parameters: p } = {} }) =>
      p ? `${p.kind}${p.apiGroup ? `.${p.apiGroup}` : ''}/${p.name}` : '<none>',
    AGE,
  }),
  NetworkPolicy: table<NetworkPolicy>({
    NAME,
    'POD-SELECTOR': ({ spec }) => orNone(formatSelector(spec?.podSelector ?? {})),
    AGE,
  }),
};
