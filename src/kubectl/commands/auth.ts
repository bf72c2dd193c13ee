import { authorize, rulesOf, type User } from '../../cluster/api/authorization';
import { findResource } from '../../cluster/api/resources';
import type { Resource } from '../../cluster/api/types';
import { formatValue } from '../../cluster/go-format';
import { timestamp } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { connect } from '../connection';
import { KubectlError } from '../errors';
import { alignColumns } from '../printers/columns';
import { createPrinter, outputFormat, PRINT_FLAGS } from '../printers/print';
import { ruleRows, RULE_COLUMNS } from '../printers/rules';

/** The user in kind's kubeconfig, whom kubeadm binds to cluster-admin. */
const ADMIN: User = { name: 'kubernetes-admin', groups: ['kubeadm:cluster-admins', 'system:authenticated'] };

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

function warningsAbout(verb: string, target: string, allNamespaces: boolean, known: readonly Resource[]): string[] {
  const unknownVerb = `verb '${verb}' is not a known verb`;
  if (target.startsWith('/')) return URL_VERBS.includes(verb) ? [] : [unknownVerb];
  const word = target.split('/')[0]!.toLowerCase();
  const resource = findResource(word, known);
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

/** Throws unless the user may ask the server about themselves, as all but the anonymous may. */
function checkReview(call: Invocation, kind: string): void {
  connect(call);
  const refusal = call.server.refusal({ verb: 'create', kind });
  if (refusal) throw refusal;
}

function answer({ flags, namespace, server }: Invocation, verb: string, target: string): string {
  const { api, user } = server;
  if (!user) return 'yes';
  const isPath = target.startsWith('/');
  const [word = '', name] = isPath ? [target] : target.split(/\/(.*)/s);
  const { group = '', plural = word } = findResource(word, api.resources()) ?? {};
  const resource = [plural, flags.string('subresource')].filter(Boolean).join('/');
  const scope = isPath || flags.bool('all-namespaces') ? undefined : namespace;
  const { allowed, reason } = authorize(api, user, { verb, group, resource, name, namespace: scope });
  return allowed ? 'yes' : reason ? `no - ${reason}` : 'no';
}

function listAccess(call: Invocation): void {
  const { args, flags, proc, server } = call;
  if (args.length > 0) throw new KubectlError('list option must be specified with no arguments');
  if (flags.bool('quiet') || flags.bool('all-namespaces') || flags.string('subresource'))
    throw new KubectlError("list option can't be specified with neither quiet, all-namespaces nor subresource options");
  checkReview(call, 'SelfSubjectRulesReview');
  const user = server.user ?? { ...ADMIN, groups: [...ADMIN.groups, 'system:masters'] };
  const rows = ruleRows(rulesOf(server.api, user, call.namespace).rules);
  proc.stdout.write(alignColumns(flags.bool('no-headers') ? rows : [RULE_COLUMNS, ...rows]));
}

export const canI: Command = {
  path: 'auth can-i',
  flags: ['all-namespaces', 'list', 'no-headers', 'quiet', 'subresource'],
  run(call) {
    const { args, flags, proc, server } = call;
    if (flags.bool('list')) return listAccess(call);
    const [verb = '', target = ''] = args;
    if (args.length !== 2)
      throw new KubectlError(
        "you must specify two arguments: verb resource or verb resource/resourceName.\nSee 'kubectl auth can-i -h' for help and examples.",
      );
    if (target.startsWith('/') && flags.string('subresource'))
      throw new KubectlError('--subresource can not be used with NonResourceURL');
    checkReview(call, 'SelfSubjectAccessReview');
    for (const warning of warningsAbout(verb, target, flags.bool('all-namespaces'), server.api.resources()))
      proc.stderr.write(`Warning: ${warning}\n\n`);
    if (flags.bool('no-headers')) throw new KubectlError('--no-headers cannot be set without --list specified');
    const text = answer(call, verb, target);
    if (!flags.bool('quiet')) proc.stdout.write(`${text}\n`);
    return text === 'yes' ? 0 : 1;
  },
};

export const whoami: Command = {
  path: 'auth whoami',
  flags: PRINT_FLAGS,
  run(call) {
    checkReview(call, 'SelfSubjectReview');
    const { name: username, uid, groups } = call.server.user ?? ADMIN;
    const review = {
      apiVersion: 'authentication.k8s.io/v1',
      kind: 'SelfSubjectReview',
      metadata: { creationTimestamp: timestamp(call.proc.now()) },
      status: { userInfo: { username, ...(uid && { uid }), groups } },
    };
    if (outputFormat(call)) return createPrinter(call)(review);
    const rows = [['ATTRIBUTE', 'VALUE'], ['Username', username], ...(uid ? [['UID', uid]] : [])];
    call.proc.stdout.write(alignColumns([...rows, ['Groups', formatValue(groups)]]));
  },
};
