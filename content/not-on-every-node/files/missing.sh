# Prints the nodes that have no node-agent Pod.
nodes() {
  kubectl get nodes --no-headers -o custom-columns=NAME:.metadata.name
}
covered() {
  kubectl get pods -n agents -l app=node-agent --no-headers \
    -o custom-columns=NODE:.spec.nodeName
}
comm -23 <(nodes | sort) <(covered | sort)
