import { authorize, impersonated } from '../../cluster/api/authorization';
import { findResource } from '../../cluster/api/resources';
import { formatValue, quote } from '../../cluster/go-format';
import { timestamp } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { connect } from '../connection';
import { KubectlError, NotSimulatedError } from '../errors';
import { alignColumns } from '../printers/columns';
import { createPrinter, outputFormat, PRINT_FLAGS } from '../printers/print';

/** The user in kind's kubeconfig, who may do everything. */
const ADMIN = { username: 'kubernetes-admin', groups: ['kubeadm:cluster-admins', 'system:authenticated'] };

const RESOURCE_VERBS = [
  'get',
  'list',
  'watch',
  'create',
  'update',
  'patch',
  'delete',
  'deletecollection',
  'use',
  'bind',
  'impersonate',
  'approve',
  'sign',
  'escalate',
  'attest',
  '*',
];
const URL_VERBS = ['get', 'put', 'post', 'head', 'options', 'delete', 'patch', '*'];

function warningsAbout({ server }: Invocation, verb: string, target: string, allNamespaces: boolean): string[] {
  const unknownVerb = `verb '${verb}' is not a known verb`;
  if (target.startsWith('/')) return URL_VERBS.includes(verb) ? [] : [unknownVerb];
  const word = target.split('/')[0]!.toLowerCase();
  const resource = findResource(word, server.api.resources());
  const inGroup = (group: string): string => group && ` in group '${group}'`;
  const warnings: string[] = [];
  if (!resource && !['*', 'users', 'groups'].includes(word)) {
    const [name, ...group] = word.split('.');
    warnings.push(`the server doesn't have a resource type '${name}'${inGroup(group.join('.'))}`);
  }
  if (allNamespaces) return warnings;
  if (resource?.namespaced === false)
    warnings.push(`resource '${resource.plural}' is not namespace scoped${inGroup(resource.group)}`);
  return RESOURCE_VERBS.includes(verb) ? warnings : [...warnings, unknownVerb];
}

function isAllowed({ api, flags, namespace }: Invocation, verb: string, target: string): boolean {
  const [word = '', name] = target.startsWith('/') ? [target] : target.split('/');
  const { group = '', plural = word } = findResource(word, api.resources()) ?? {};
  const resource = [plural, flags.string('subresource')].filter(Boolean).join('/');
  const user = impersonated(flags.string('as'), flags.list('as-group'));
  const scope = flags.bool('all-namespaces') ? undefined : namespace;
  const { allowed, missingRoles } = authorize(api, user, { verb, group, resource, name, namespace: scope });
  if (allowed) return true;
  // The lab lacks most built-in roles, so it cannot answer "no" when the user is bound to one of them.
  const builtIn = missingRoles.find((role) => /^(admin|edit|view|system:.*)$/.test(role));
  if (builtIn) throw new NotSimulatedError(`the built-in ClusterRole ${quote(builtIn)}`);
  if (/^system:(?!serviceaccount:(?!kube-system:.*-controller$))/.test(user.name) || target.startsWith('/'))
    throw new NotSimulatedError(`what the built-in roles grant to ${quote(user.name)}`);
  return false;
}

export const canI: Command = {
  path: 'auth can-i',
  flags: ['all-namespaces', 'as', 'as-group', 'quiet', 'subresource'],
  run(call) {
    const { args, flags, proc } = call;
    if (args.length !== 2)
      throw new KubectlError(
        "you must specify two arguments: verb resource or verb resource/resourceName.\nSee 'kubectl auth can-i -h' for help and examples.",
      );
    if (args[1]!.startsWith('/') && flags.string('subresource'))
      throw new KubectlError('--subresource can not be used with NonResourceURL');
    connect(call);
    for (const warning of warningsAbout(call, args[0]!, args[1]!, flags.bool('all-namespaces')))
      proc.stderr.write(`Warning: ${warning}\n\n`);
    const allowed = !flags.string('as') || isAllowed(call, args[0]!, args[1]!);
    if (!flags.bool('quiet')) proc.stdout.write(allowed ? 'yes\n' : 'no\n');
    return allowed ? 0 : 1;
  },
};

export const whoami: Command = {
  path: 'auth whoami',
  flags: PRINT_FLAGS,
  run(call) {
    connect(call);
    const metadata = { creationTimestamp: timestamp(call.proc.now()) };
    const review = {
      apiVersion: 'authentication.k8s.io/v1',
      kind: 'SelfSubjectReview',
      metadata,
      status: { userInfo: ADMIN },
    };
    if (outputFormat(call)) return createPrinter(call)(review);
    call.proc.stdout.write(
      alignColumns([
        ['ATTRIBUTE', 'VALUE'],
        ['Username', ADMIN.username],
        ['Groups', formatValue(ADMIN.groups)],
      ]),
    );
  },
};
