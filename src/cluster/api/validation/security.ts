import type { core } from '../../types';
import { internalForm } from '../quoted-objects';
import type { Path } from './errors';

const PROFILE_TYPES = ['Localhost', 'RuntimeDefault', 'Unconfined'];
const SYSCTL = /^([a-z0-9]([-_a-z0-9]*[a-z0-9])?[./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?$/;

function validateId(id: number | undefined, path: Path): void {
  path.between(id, 0, 2 ** 31 - 1);
}

function validateProfile(
  context: core.SecurityContext,
  field: 'seccompProfile' | 'appArmorProfile',
  parent: Path,
): void {
  const profile = context[field];
  if (!profile) return;
  const path = parent.child(field);
  const name = field === 'seccompProfile' ? 'seccomp' : 'AppArmor';
  if (profile.type) path.child('type').oneOf(profile.type, PROFILE_TYPES);
  else path.child('type').required(`type is required when ${field} is set`);
  const at = path.child('localhostProfile');
  if (profile.type === 'Localhost' && profile.localhostProfile === undefined)
    at.required(`must be set when ${name} type is Localhost`);
  if (profile.type !== 'Localhost' && profile.localhostProfile !== undefined)
    at.invalid(
      name === 'seccomp' ? internalForm('SeccompProfile', profile) : profile.localhostProfile,
      `can only be set when ${name} type is Localhost`,
    );
}

export function validateContainerSecurity(context: core.SecurityContext, spec: core.PodSpec, path: Path): void {
  validateId(context.runAsUser, path.child('runAsUser'));
  validateId(context.runAsGroup, path.child('runAsGroup'));
  path.child('procMount').oneOf(context.procMount, ['Default', 'Unmasked']);
  if (context.procMount === 'Unmasked' && spec.hostUsers !== false)
    path.child('procMount').invalid('Unmasked', '`hostUsers` must be false to use `Unmasked`');
  validateProfile(context, 'seccompProfile', path);
  if (context.allowPrivilegeEscalation === false) {
    const refuse = (what: string): void =>
      path.invalid(
        internalForm('SecurityContext', context),
        `cannot set \`allowPrivilegeEscalation\` to false and ${what}`,
      );
    if (context.privileged) refuse('`privileged` to true');
    if (context.capabilities?.add?.includes('CAP_SYS_ADMIN')) refuse('`capabilities.Add` CAP_SYS_ADMIN');
  }
  validateProfile(context, 'appArmorProfile', path);
}

export function validatePodSecurityContext(spec: core.PodSpec, path: Path): void {
  const context = spec.securityContext ?? {};
  for (const field of ['fsGroup', 'runAsUser', 'runAsGroup'] as const) validateId(context[field], path.child(field));
  path.child('supplementalGroups').each(context.supplementalGroups, validateId);
  if (spec.shareProcessNamespace && spec.hostPID)
    path.child('shareProcessNamespace').invalid(true, 'ShareProcessNamespace and HostPID cannot both be enabled');
  const names = new Set<string>();
  path.child('sysctls').each(context.sysctls, ({ name }, at) => {
    if (!name) at.child('name').required();
    else if (name.length <= 253 && SYSCTL.test(name)) at.child('name').unique(name, names);
    else
      at.child('name').invalid(
        name,
        `must have at most 253 characters and match regex ${SYSCTL.source.replace('[./]', '[\\./]')}`,
      );
  });
  path.child('fsGroupChangePolicy').oneOf(context.fsGroupChangePolicy, ['Always', 'OnRootMismatch']);
  validateProfile(context, 'seccompProfile', path);
  validateProfile(context, 'appArmorProfile', path);
}
