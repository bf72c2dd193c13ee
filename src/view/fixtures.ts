// Shared by the tests of the views.

/** A small DaemonSet in the namespace `agents`. `podSpec` is lines for its Pod spec and `spec` for its own. */
export function agentManifest({
  podSpec = '',
  container = '',
  spec = '',
  image = 'busybox:1.36',
  namespace = 'agents',
} = {}): string {
  const indented = (lines: string, depth: number): string => lines && `${lines.replace(/^/gm, ' '.repeat(depth))}\n`;
  return `# One on every node.
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  namespace: ${namespace}
spec:
${indented(spec, 2)}  selector:
    matchLabels: {app: agent}
  template:
    metadata:
      labels: {app: agent}
    spec:
      terminationGracePeriodSeconds: 2
${indented(podSpec, 6)}      containers:
        - name: main
          image: ${image} # pinned
          command: [sleep, '100000']
${indented(container, 10)}`;
}

export function applying(text: string): string {
  return `kubectl apply -f - <<'EOF'\n${text}EOF`;
}

export function patching(podSpec: object): string {
  return `kubectl patch ds agent -n agents -p '${JSON.stringify({ spec: { template: { spec: podSpec } } })}'`;
}
