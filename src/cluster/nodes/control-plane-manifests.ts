import { CLUSTER_NAME, KUBERNETES_VERSION } from '../constants';
import { CONTROL_PLANE, type ControlPlaneComponent } from '../control-plane';
import { addressOf, type MachineState } from './machine/state';

const REQUESTS: Record<ControlPlaneComponent, string[]> = {
  etcd: ['cpu: 100m', 'memory: 100Mi'],
  'kube-apiserver': ['cpu: 250m'],
  'kube-controller-manager': ['cpu: 200m'],
  'kube-scheduler': ['cpu: 100m'],
};

function flagsOf(component: ControlPlaneComponent, machine: MachineState): string[] {
  const address = addressOf(machine);
  return {
    etcd: [`--advertise-client-urls=https://${address}:2379`, '--data-dir=/var/lib/etcd', `--name=${machine.name}`],
    'kube-apiserver': [
      `--advertise-address=${address}`,
      '--authorization-mode=Node,RBAC',
      '--etcd-servers=https://127.0.0.1:2379',
      '--secure-port=6443',
      '--service-cluster-ip-range=10.96.0.0/16',
    ],
    'kube-controller-manager': [
      '--allocate-node-cidrs=true',
      '--cluster-cidr=10.244.0.0/16',
      `--cluster-name=${CLUSTER_NAME}`,
      '--controllers=*,bootstrapsigner,tokencleaner',
      '--kubeconfig=/etc/kubernetes/controller-manager.conf',
    ],
    'kube-scheduler': ['--kubeconfig=/etc/kubernetes/scheduler.conf'],
  }[component];
}

function manifestOf(name: ControlPlaneComponent, machine: MachineState): string {
  return `apiVersion: v1
kind: Pod
metadata:
  labels:
    component: ${name}
    tier: control-plane
  name: ${name}
  namespace: kube-system
spec:
  containers:
  - command:
    - ${[name, ...flagsOf(name, machine)].join('\n    - ')}
    image: registry.k8s.io/${name}:${name === 'etcd' ? '3.6.5-0' : KUBERNETES_VERSION}
    name: ${name}
    resources:
      requests:
        ${REQUESTS[name].join('\n        ')}
  hostNetwork: true
  priority: 2000001000
  priorityClassName: system-node-critical
`;
}

/** Shortened forms of the static Pods that kubeadm writes, by file name. */
export function controlPlaneManifests(machine: MachineState): [file: string, text: string][] {
  return CONTROL_PLANE.map((name) => [`${name}.yaml`, manifestOf(name, machine)]);
}
