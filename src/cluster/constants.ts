export const CLUSTER_NAME = 'devops-cluster';
export const KUBERNETES_VERSION = 'v1.34.3';
