/** What kind and kubeadm install and the lab does not. All that has a namespace is in kube-system. */
const OMITTED: ReadonlyMap<string, string> = new Map([
  ['ClusterRole', 'ClusterRoles for kubeadm and for its add-ons'],
  ['ClusterRoleBinding', 'ClusterRoleBindings for kubeadm and for its add-ons'],
  ['ConfigMap', 'ConfigMaps for CoreDNS, kube-proxy, kubeadm and the kubelet in kube-system'],
  ['CSINode', 'a CSINode for each node'],
  ['Lease', "Leases for the control plane's components in kube-system"],
  ['Role', 'Roles for kubeadm and kube-proxy in kube-system'],
  ['RoleBinding', 'RoleBindings for kubeadm and kube-proxy in kube-system'],
  ['Service', 'the Service kube-dns in kube-system'],
  ['ServiceAccount', 'a ServiceAccount for each controller in kube-system'],
  ['StorageClass', 'the StorageClass standard'],
]);

/** What a listing would also show on a real cluster. */
export function omittedFrom(kind: string, namespace: string | undefined): string | undefined {
  return !namespace || namespace === 'kube-system' ? OMITTED.get(kind) : undefined;
}
