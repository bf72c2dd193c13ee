// The manifests and commands of which a task's setup and routes are made.
import { applying } from '../drills/baseline';
import { inNamespace } from '../drills/fault';
import type { Setting } from './setting';

/** Lines of YAML to add at each level of a manifest, and what to put in place of its usual parts. */
export interface Parts {
  kind?: string;
  image?: string;
  /** The label that the selector matches, as `key: value`. */
  selects?: string;
  labels?: string[];
  spec?: string[];
  pod?: string[];
  container?: string[];
}

export function manifestOf({ agent, namespace, container, images }: Setting, parts: Parts = {}): string {
  const { kind = 'DaemonSet', image = images.current, selects = `app: ${agent}` } = parts;
  const at = (depth: number, lines: string[] = []): string =>
    lines.map((line) => `${'  '.repeat(depth)}${line}\n`).join('');
  return `apiVersion: apps/v1
kind: ${kind}
metadata:
  name: ${agent}
  namespace: ${namespace}
spec:
${at(1, parts.spec)}  selector:
    matchLabels:
      ${selects}
  template:
    metadata:
      labels:
${at(4, [selects, ...(parts.labels ?? [])])}    spec:
${at(3, parts.pod)}      containers:
        - name: ${container}
          image: ${image}
${at(5, parts.container)}`;
}

export const applyingWith = (setting: Setting, parts?: Parts): string => applying(manifestOf(setting, parts));

/** Writes the agent's file, and applies it. */
export function writing(setting: Setting, parts: Parts): string[] {
  return [`cat > ${setting.file} <<'EOF'\n${manifestOf(setting, parts)}EOF`, `kubectl apply -f ${setting.file}`];
}

export const lines = (...commands: string[]): string => commands.join('\n');

export const createNamespace = ({ namespace }: Setting): string => `kubectl create namespace ${namespace}`;

/** Such as `kubectl rollout undo daemonset/NAME -n NAMESPACE`. */
export function onDaemonSet(setting: Setting, verb: string, ...rest: string[]): string {
  return [inNamespace(setting, `${verb} daemonset/${setting.agent}`), ...rest].join(' ');
}

export const setImage = (setting: Setting, image: string): string =>
  onDaemonSet(setting, 'set image', `${setting.container}=${image}`);

export const patchSpec = (setting: Setting, spec: object): string =>
  onDaemonSet(setting, 'patch', `-p '${JSON.stringify({ spec })}'`);

export const patchPod = (setting: Setting, spec: object): string => patchSpec(setting, { template: { spec } });

export const listPods = (setting: Setting): string => inNamespace(setting, 'get pods -o wide');

export function podColumns(setting: Setting, columns: string): string {
  return `${inNamespace(setting, 'get pods')} -o custom-columns='NODE:.spec.nodeName,${columns}'`;
}

export const LIST_TAINTS = `kubectl get nodes -o custom-columns='NAME:.metadata.name,TAINTS:.spec.taints'`;

/** A DaemonSet that has had one release before that of its file, so that making it again would show. */
export function released(setting: Setting): string[] {
  return [
    createNamespace(setting),
    applyingWith(setting, { image: setting.images.old }),
    `kubectl apply -f ${setting.file}`,
  ];
}
