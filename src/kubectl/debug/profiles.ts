import { own } from '../../base/json';
import type { core } from '../../cluster/types';
import { KubectlError } from '../errors';

export interface Profile {
  /** The debugging container's security context, from the one that it had. */
  secure: (context: core.SecurityContext | undefined, onNode: boolean) => core.SecurityContext | undefined;
  /** For a node: whether the Pod joins its namespaces, and whether it mounts its root at /host. */
  hostNamespaces?: true;
  hostRoot?: true;
  /** For a copy: it keeps all but the labels, whatever the flags say, and shares no processes unless asked. */
  plainCopy?: true;
}

function adding(context: core.SecurityContext | undefined, ...names: string[]): core.SecurityContext {
  const { capabilities } = context ?? {};
  return { ...context, capabilities: { ...capabilities, add: [...(capabilities?.add ?? []), ...names] } };
}

const PROFILES: Record<string, Profile> = {
  legacy: { secure: (context) => context, hostNamespaces: true, hostRoot: true, plainCopy: true },
  general: {
    secure: (context, onNode) => (onNode ? undefined : adding(context, 'SYS_PTRACE')),
    hostNamespaces: true,
    hostRoot: true,
  },
  baseline: { secure: () => undefined },
  restricted: {
    secure: () => ({
      allowPrivilegeEscalation: false,
      capabilities: { drop: ['ALL'] },
      runAsNonRoot: true,
      seccompProfile: { type: 'RuntimeDefault' },
    }),
  },
  netadmin: { secure: (context) => adding(context, 'NET_ADMIN', 'NET_RAW'), hostNamespaces: true },
  sysadmin: { secure: (context) => ({ ...context, privileged: true }), hostNamespaces: true, hostRoot: true },
};

export function profileNamed(name: string): Profile {
  const profile = own(PROFILES, name);
  if (!profile) throw new KubectlError(`unknown profile: ${name}`);
  return profile;
}
