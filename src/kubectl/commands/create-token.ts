import { toBase64 } from '../../base/base64url';
import { notFound } from '../../cluster/api/errors';
import type { Command } from '../command';
import { connect } from '../connection';
import { KubectlError, UsageError } from '../errors';
import { storedResource } from '../resource-names';

const ISSUER = 'https://kubernetes.default.svc.cluster.local';
const [SHORTEST, USUAL] = [600, 3600];

const encoded = (value: unknown): string => toBase64(new TextEncoder().encode(JSON.stringify(value)));

/** The claims are the real ones, so that they can be decoded and read. Nothing in the lab checks a signature. */
export const createToken: Command = {
  path: 'create token',
  flags: ['audience', 'duration'],
  run(call) {
    const { args, flags, namespace, proc, server } = call;
    const [name = ''] = args;
    if (args.length !== 1) throw new UsageError(call, `exactly one NAME is required, got ${args.length}`);
    const duration = flags.duration('duration');
    if (duration < 0) throw new KubectlError('--duration must be greater than or equal to 0');
    if (duration % 1000 !== 0) throw new KubectlError('--duration cannot be expressed in units less than seconds');
    connect(call);
    const failure = (why: string): KubectlError => new KubectlError(`failed to create token: ${why}`);
    const refusal = server.refusal({ verb: 'create', kind: 'ServiceAccount', subresource: 'token', namespace, name });
    if (refusal) throw failure(refusal.message);
    const account = server.api.get('ServiceAccount', namespace, name);
    if (!account) throw failure(notFound(storedResource('serviceaccounts'), name).message);
    const seconds = duration / 1000 || USUAL;
    if (seconds < SHORTEST)
      throw failure(
        `TokenRequest.authentication.k8s.io "" is invalid: spec.expirationSeconds: Invalid value: ${seconds}: may not specify a duration less than 10 minutes`,
      );

    const now = Math.floor(proc.now() / 1000);
    const audiences = flags.list('audience');
    const claims = {
      aud: audiences.length > 0 ? audiences : [ISSUER],
      exp: now + seconds,
      iat: now,
      iss: ISSUER,
      'kubernetes.io': { namespace, serviceaccount: { name, uid: account.metadata.uid } },
      nbf: now,
      sub: `system:serviceaccount:${namespace}:${name}`,
    };
    proc.note(
      `The lab signs nothing, so this token cannot log in. To act as the account, add \`--as ${claims.sub}\` to a command.`,
    );
    proc.stdout.write(`${encoded({ alg: 'RS256' })}.${encoded(claims)}.simulated${proc.stdout.isTerminal ? '\n' : ''}`);
  },
};
