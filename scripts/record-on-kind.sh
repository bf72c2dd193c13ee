#!/usr/bin/env bash
# record-on-kind.sh COMMAND...: runs COMMAND against a new kind cluster laid out as the lab's, then deletes the cluster.
set -euo pipefail
name=devops-cluster
installed=$(cd "$(dirname "$0")/../e2e/recordings" && pwd)/installed.yaml

clusters=$(kind get clusters 2>&1) || { echo "This needs kind and a running Docker: $clusters" >&2; exit 1; }
# Scenarios name the nodes, so the name is fixed, and they break things, so an existing cluster is never used.
if grep -qx $name <<<"$clusters"; then
  echo "A kind cluster called $name exists. Record on another machine, or delete it first." >&2
  exit 1
fi

work=$(mktemp -d)
export KUBECONFIG=$work/kubeconfig TZ=UTC LC_ALL=C.UTF-8
trap 'kind delete cluster --name $name --quiet; rm -rf "$work"' EXIT

kind create cluster --name $name --image kindest/node:v1.34.3 --wait 3m --quiet --config - <<YAML
kind: Cluster
apiVersion: kind.x-k8s.io/v1alpha4
nodes: [{role: control-plane}, {role: worker}, {role: worker}]
YAML
{
  kubectl wait nodes --all --for=condition=Ready --timeout=3m
  kubectl apply -f "$installed"
  kubectl label namespace default pod-security.kubernetes.io/enforce=restricted
  for namespace in kube-system loki monitoring; do kubectl rollout status daemonset -n $namespace --timeout=5m; done
} >/dev/null

mkdir "$work/home"
cd "$work/home"
"$@"
