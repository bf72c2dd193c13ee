import { LIMITS } from '../../../base/limits';
import { DEFAULT_PATH } from '../../../sh/shell/program';
import { FACTS, importedOutcome, workedThere } from '../../imported';
import type { core } from '../../types';
import type { ImageInfo } from '../runtime/interface';
import { hostnameOf, volumeNamed, type ContainerConfig, type Mount, type PodRun } from '../runtime/pod-runs';
import { dataOf, fieldValue, resourceValue } from './downward';
import type { Kubelet } from './kubelet';
import { formatPod } from './messages';
import { isRecursivelyReadOnly } from './recursive-read-only';
import { prepareSubPath } from './volumes';

type Needs = Pick<Kubelet, 'api' | 'runtime' | 'world'>;

/** An imported image has passed the checks on its user in the real cluster. */
const SOME_USER = { uid: 1000 };

/** Why a container cannot be configured: its Pod shows CreateContainerConfigError. */
export class ConfigError extends Error {}

export function containerConfig(kubelet: Needs, run: PodRun, spec: core.Container): ContainerConfig {
  const image = kubelet.runtime.inspectImage(spec.image);
  const variables = environmentOf(kubelet, run, spec);
  const isImported = importedOutcome(kubelet.world, run.pod.metadata.namespace, spec) !== undefined;
  const user = userOf(run, spec, isImported ? { ...image, user: SOME_USER } : image);
  const [command, args] = [spec.command, spec.args].map((words) => words?.map((word) => expand(word, variables)));
  const argv = command ? [...command, ...(args ?? [])] : [...(image.entrypoint ?? []), ...(args ?? image.cmd ?? [])];
  const home = user.uid === 0 ? '/root' : user.uid === 65534 ? '/home' : '/';
  const env = new Map([['PATH', DEFAULT_PATH], ['HOSTNAME', hostnameOf(run)], ...variables]);
  if (!env.has('HOME')) env.set('HOME', home);
  const mounts = (spec.volumeMounts ?? []).map((mount) => mountOf(kubelet, run, mount, variables));
  return { argv, env: [...env], cwd: spec.workingDir || '/', user, mounts };
}

/** The user of distroless images, taken for one whose own user the lab does not know. */
const NON_ROOT = 65532;

function userOf(run: PodRun, spec: core.Container, image: ImageInfo): ContainerConfig['user'] {
  const { runAsUser, runAsGroup, runAsNonRoot } = { ...run.pod.spec.securityContext, ...spec.securityContext };
  const where = `(pod: "${formatPod(run)}", container: ${spec.name})`;
  if (runAsNonRoot && runAsUser === 0) throw new ConfigError(`container's runAsUser breaks non-root policy ${where}`);
  if (runAsNonRoot && runAsUser === undefined) {
    if (!image.user && image.mayBeNonRoot) return { uid: NON_ROOT, gid: runAsGroup ?? NON_ROOT };
    if (!image.user) throw new ConfigError(`container has runAsNonRoot and image will run as root ${where}`);
    if (image.user.name)
      throw new ConfigError(
        `container has runAsNonRoot and image has non-numeric user (${image.user.name}), cannot verify user is non-root ${where}`,
      );
  }
  const uid = runAsUser ?? image.user?.uid ?? 0;
  return { uid, gid: runAsGroup ?? (uid === 65534 || uid === image.user?.uid ? uid : 0) };
}

function mountOf(kubelet: Needs, run: PodRun, mount: core.VolumeMount, variables: Map<string, string>): Mount {
  const missing = [...(mount.subPathExpr ?? '').matchAll(/\$\(([^)]*)\)/g)].filter(
    ([, name = '']) => !variables.get(name),
  );
  if (missing.length > 0) throw new ConfigError(`missing value for ${missing.map(([, name]) => name).join(', ')}`);
  const subPath = mount.subPath ?? expand(mount.subPathExpr ?? '', variables);
  if (subPath.startsWith('/')) throw new ConfigError(`error SubPath \`${subPath}\` must not be an absolute path`);
  if (subPath.split('/').includes('..'))
    throw new ConfigError(`unable to provision SubPath \`${subPath}\`: must not contain '..'`);
  const projected = run.volumes?.find(({ name }) => name === mount.name)?.files;
  const isHere = !projected && !workedThere(kubelet.world, FACTS.volume(volumeNamed(run, mount.name)));
  if (subPath && isHere && !prepareSubPath(kubelet, run, mount.name, subPath))
    throw new ConfigError(`failed to create subPath directory for volumeMount "${mount.name}"`);
  const recursiveReadOnly = isRecursivelyReadOnly(kubelet.world, run.node, mount);
  if (mount.recursiveReadOnly === 'Enabled' && !recursiveReadOnly)
    throw new ConfigError(
      `failed to resolve recursive read-only mode: volume "${mount.name}" requested recursive read-only mode, but it is not supported by the runtime`,
    );
  return {
    path: `/${mount.mountPath}`.replace(/\/+/g, '/').replace(/(?<=.)\/$/, ''),
    volume: mount.name,
    subPath,
    readOnly: mount.readOnly === true || projected !== undefined,
    ...(recursiveReadOnly && { recursiveReadOnly }),
    ...(subPath && projected && { pinned: projected }),
  };
}

/** Replaces `$(NAME)` where the variable is defined, and `$$` with `$`. */
export function expand(text: string, ...scopes: ReadonlyMap<string, string>[]): string {
  let length = 0;
  return text.replace(/\$(?:\$|\(([^)]*)\))/g, (whole, name?: string) => {
    const value = name === undefined ? '$' : (scopes.find((scope) => scope.has(name))?.get(name) ?? whole);
    checkExpanded((length += value.length));
    return value;
  });
}

function checkExpanded(length: number): void {
  if (length > LIMITS.environmentCharacters)
    throw new ConfigError(
      `this lab allows a container ${LIMITS.environmentCharacters} characters of environment at most`,
    );
}

function environmentOf(kubelet: Needs, run: PodRun, spec: core.Container): Map<string, string> {
  const services = serviceVariables(kubelet, run);
  const variables = new Map<string, string>();
  for (const { prefix = '', configMapRef, secretRef } of spec.envFrom ?? []) {
    const data = requireData(kubelet, run, configMapRef ? 'ConfigMap' : 'Secret', configMapRef ?? secretRef);
    for (const [key, value] of data ?? []) variables.set(prefix + key, value);
  }
  let length = 0;
  for (const { name, value = '', valueFrom } of spec.env ?? []) {
    const resolved = valueFrom ? valueOf(kubelet, run, spec, valueFrom) : expand(value, variables, services);
    checkExpanded((length += resolved?.length ?? 0));
    if (resolved !== undefined) variables.set(name, resolved);
  }
  for (const [name, value] of services) if (!variables.has(name)) variables.set(name, value);
  return variables;
}

function valueOf(kubelet: Needs, run: PodRun, spec: core.Container, source: core.EnvVarSource): string | undefined {
  if (source.fieldRef) return fieldValue(kubelet, run, source.fieldRef.fieldPath);
  if (source.resourceFieldRef) return resourceValue(kubelet, run, source.resourceFieldRef, spec.name);
  const kind = source.configMapKeyRef ? 'ConfigMap' : 'Secret';
  const ref = source.configMapKeyRef ?? source.secretKeyRef;
  if (!ref) return undefined;
  const value = requireData(kubelet, run, kind, ref)?.get(ref.key);
  if (value !== undefined || ref.optional) return value;
  throw new ConfigError(`couldn't find key ${ref.key} in ${kind} ${run.pod.metadata.namespace}/${ref.name}`);
}

function requireData(
  kubelet: Needs,
  run: PodRun,
  kind: 'ConfigMap' | 'Secret',
  { name, optional }: { name?: string; optional?: boolean } = {},
): Map<string, string> | undefined {
  const data = dataOf(kubelet, run, kind, name);
  if (!data && !optional) throw new ConfigError(`${kind.toLowerCase()} "${name}" not found`);
  return data;
}

/** Docker-link variables for the API server's Service and for those of the Pod's namespace. */
function serviceVariables({ api }: Needs, { pod }: PodRun): Map<string, string> {
  const local = pod.spec.enableServiceLinks === false ? [] : api.list('Service', { namespace: pod.metadata.namespace });
  const variables = new Map<string, string>();
  for (const service of [api.get('Service', 'default', 'kubernetes') ?? [], local].flat()) {
    const { clusterIP: ip, ports = [] } = service.spec;
    if (!ip || ip === 'None' || !ports[0]) continue;
    const set = (suffix: string, value: string | number): unknown =>
      variables.set(`${service.metadata.name}_${suffix}`.toUpperCase().replaceAll('-', '_'), String(value));
    const urlOf = ({ protocol = 'TCP', port }: core.ServicePort): string => `${protocol.toLowerCase()}://${ip}:${port}`;
    set('SERVICE_HOST', ip);
    set('SERVICE_PORT', ports[0].port);
    set('PORT', urlOf(ports[0]));
    for (const each of ports) {
      const { name, port, protocol = 'TCP' } = each;
      if (name) set(`SERVICE_PORT_${name}`, port);
      set(`PORT_${port}_${protocol}`, urlOf(each));
      set(`PORT_${port}_${protocol}_PROTO`, protocol.toLowerCase());
      set(`PORT_${port}_${protocol}_PORT`, port);
      set(`PORT_${port}_${protocol}_ADDR`, ip);
    }
  }
  return variables;
}
