import type { core } from '../../types';
import { parseQuantity } from '../quantity';
import { validateFieldRef, validateResourceRef, VOLUME_FIELDS } from './env';
import type { Path } from './errors';
import { dnsLabel, dnsSubdomain, type NameRule } from './names';

const HOST_PATH_TYPES = [
  '',
  'BlockDevice',
  'CharDevice',
  'Directory',
  'DirectoryOrCreate',
  'File',
  'FileOrCreate',
  'Socket',
];
/** If a volume has two sources, the error names the one that comes later in this list. */
const SOURCE_ORDER = [
  'emptyDir',
  'hostPath',
  'gitRepo',
  'secret',
  'nfs',
  'persistentVolumeClaim',
  'downwardAPI',
  'configMap',
  'projected',
  'csi',
];

const noBacksteps: NameRule = (text) => (text.split('/').includes('..') ? ["must not contain '..'"] : []);
const descending: NameRule = (text) => [
  ...(text.startsWith('/') ? ['must be a relative path'] : []),
  ...noBacksteps(text),
];
const filePath: NameRule = (text) => [
  ...descending(text),
  ...(/^\.\.(?!\/)/.test(text) ? ["must not start with '..'"] : []),
];

function validateMode(mode: number | undefined, path: Path): void {
  if (mode !== undefined && (mode < 0 || mode > 0o777))
    path.invalid(mode, 'must be a number between 0 and 0777 (octal), both inclusive');
}

/** A ConfigMap or Secret as files. */
function validateKeys(
  source: core.ConfigMapVolumeSource & { secretName?: string },
  nameField: 'name' | 'secretName',
  path: Path,
): void {
  if (!source[nameField]) path.child(nameField).required();
  validateMode(source.defaultMode, path.child('defaultMode'));
  path.child('items').each(source.items, (item, at) => {
    if (!item.key) at.child('key').required();
    at.child('path').named(item.path, filePath);
    validateMode(item.mode, at.child('mode'));
  });
}

function validateDownward({ defaultMode, items = [] }: core.DownwardAPIVolumeSource, path: Path): void {
  validateMode(defaultMode, path.child('defaultMode'));
  for (const { path: file, fieldRef, resourceFieldRef, mode } of items) {
    path.child('path').named(file, filePath);
    if (fieldRef) {
      validateFieldRef(fieldRef, VOLUME_FIELDS, path.child('fieldRef'));
      if (resourceFieldRef)
        path.invalid('resource', 'fieldRef and resourceFieldRef can not be specified simultaneously');
    } else if (!resourceFieldRef) path.required('one of fieldRef and resourceFieldRef is required');
    else if (!resourceFieldRef.containerName) path.child('resourceFieldRef.containerName').required();
    else validateResourceRef(resourceFieldRef, path.child('resourceFieldRef'));
    validateMode(mode, path.child('mode'));
  }
}

function validateProjected({ defaultMode, sources }: core.ProjectedVolumeSource, path: Path): void {
  validateMode(defaultMode, path.child('defaultMode'));
  path.child('sources').each(sources, (source, at) => {
    const { secret, configMap, downwardAPI, serviceAccountToken: token } = source;
    if (secret) validateKeys(secret, 'name', at.child('secret'));
    if (configMap) validateKeys(configMap, 'name', at.child('configMap'));
    if (downwardAPI) validateDownward(downwardAPI, at.child('downwardAPI'));
    if (token && (token.expirationSeconds ?? 0) < 600)
      at.child('serviceAccountToken.expirationSeconds').invalid(
        token.expirationSeconds,
        'may not specify a duration less than 10 minutes',
      );
    if (token && !token.path) path.child('path').required();
    if (Object.keys(source).length > 1) at.forbidden('may not specify more than 1 volume type per source');
  });
}

function validateSource(
  {
    emptyDir,
    hostPath,
    secret,
    configMap,
    downwardAPI,
    projected,
    persistentVolumeClaim,
    nfs,
    csi,
  }: Partial<core.Volume>,
  path: Path,
): void {
  if (parseQuantity(emptyDir?.sizeLimit ?? 0) < 0)
    path.child('sizeLimit').forbidden('SizeLimit field must be a valid resource quantity');
  if (hostPath) path.child('path').named(hostPath.path, noBacksteps);
  if (hostPath?.path) path.child('type').oneOf(hostPath.type, HOST_PATH_TYPES);
  if (secret) validateKeys(secret, 'secretName', path);
  if (configMap) validateKeys(configMap, 'name', path);
  if (downwardAPI) validateDownward(downwardAPI, path);
  if (projected) validateProjected(projected, path);
  if (persistentVolumeClaim?.claimName === '') path.child('claimName').required();
  if (nfs?.server === '') path.child('server').required();
  if (nfs && !nfs.path.startsWith('/')) path.child('path').invalid(nfs.path, 'must be an absolute path');
  if (csi?.driver === '') path.child('driver').required();
  path.child('driver').follows(csi?.driver, (name) => dnsSubdomain(name.toLowerCase()));
}

/** Gives the names of the valid volumes, which alone can be mounted. */
export function validateVolumes(volumes: core.Volume[] | undefined, path: Path): Set<string> {
  const valid = new Set<string>();
  path.each(volumes, (volume, at) => {
    const faults = path.causes.length;
    const [first, ...others] = Object.entries(volume)
      .filter(([key]) => key !== 'name')
      .sort(([a], [b]) => SOURCE_ORDER.indexOf(a) - SOURCE_ORDER.indexOf(b));
    if (first) validateSource(Object.fromEntries([first]), at.child(first[0]));
    for (const [type] of others) at.child(type).forbidden('may not specify more than 1 volume type');
    at.child('name').named(volume.name, dnsLabel);
    if (valid.has(volume.name)) at.child('name').duplicate(volume.name);
    if (path.causes.length === faults) valid.add(volume.name);
  });
  return valid;
}

function validateRecursiveReadOnly(mount: core.VolumeMount, path: Path): void {
  const { recursiveReadOnly, readOnly, mountPropagation = 'None' } = mount;
  path.oneOf(recursiveReadOnly, ['Disabled', 'Enabled', 'IfPossible']);
  if (recursiveReadOnly !== 'Enabled' && recursiveReadOnly !== 'IfPossible') return;
  if (!readOnly) path.forbidden('may only be specified when readOnly is true');
  if (mountPropagation !== 'None')
    path.forbidden('may only be specified when mountPropagation is None or not specified');
}

export function validateMounts(
  { volumeMounts, securityContext }: core.Container,
  volumes: Set<string>,
  path: Path,
): void {
  const mountPaths = new Set<string>();
  path.each(volumeMounts, (mount, at) => {
    if (!mount.name) at.child('name').required();
    if (!volumes.has(mount.name)) at.child('name').notFound(mount.name);
    if (!mount.mountPath) at.child('mountPath').required();
    if (mountPaths.has(mount.mountPath)) at.child('mountPath').invalid(mount.mountPath, 'must be unique');
    mountPaths.add(mount.mountPath);
    // Most of the real server's messages below omit the mount's index from the field's path.
    path.child('subPath').follows(mount.subPath, descending);
    if (mount.subPath && mount.subPathExpr)
      at.child('subPathExpr').invalid(mount.subPathExpr, 'subPathExpr and subPath are mutually exclusive');
    path.child('subPathExpr').follows(mount.subPathExpr, descending);
    path.child('mountPropagation').oneOf(mount.mountPropagation, ['Bidirectional', 'HostToContainer', 'None']);
    if (mount.mountPropagation === 'Bidirectional' && !securityContext?.privileged)
      path
        .child('mountPropagation')
        .forbidden('Bidirectional mount propagation is available only to privileged containers');
    validateRecursiveReadOnly(mount, path.child('recursiveReadOnly'));
  });
}
