import { StatusError } from '../../cluster/api/types';
import type { Command, Invocation } from '../command';
import { KubectlError, UsageError } from '../errors';
import type { ManifestObject } from '../manifests/parse';
import { resourceOf } from './objects';
import { typed } from './templates';
import { WRITE_FLAGS, Writer } from './writer';

export const GENERATOR_FLAGS = [...WRITE_FLAGS, 'save-config', 'validate'];

export type Generated = ManifestObject & Record<string, unknown>;

interface Generator {
  /** The words after `create`. */
  path: string;
  flags?: string[];
  /** What kubectl puts before the server's refusal. Without it, the refusal is printed as the server's. */
  failure?: string;
  build(name: string, call: Invocation): Generated | Promise<Generated>;
}

/** A `kubectl create` subcommand, which makes one object from a name and flags. */
export function generator({ path, flags = [], failure, build }: Generator): Command {
  return {
    path: `create ${path}`,
    flags: [...GENERATOR_FLAGS, ...flags],
    async run(call) {
      const count = call.argsBeforeDash < 0 ? call.args.length : call.argsBeforeDash;
      if (count !== 1) throw new UsageError(call, `exactly one NAME is required, got ${count}`);
      const writer = new Writer(call);
      const [name] = call.args;
      if (!name) throw new KubectlError('name must be specified');
      const object = await build(name, call);
      try {
        writer.print(createGenerated(writer, object), 'created');
      } catch (error) {
        throw failure && error instanceof StatusError
          ? new KubectlError(`failed to create ${failure} ${error.message}`)
          : error;
      }
    },
  };
}

/** A client-side dry run shows the namespace only if `-n` gave it. */
export function createGenerated(writer: Writer, object: ManifestObject): ManifestObject {
  const { call } = writer;
  const placed = resourceOf(call, object).namespaced && (!writer.offline || call.flags.has('namespace'));
  return writer.create(
    typed(placed ? { ...object, metadata: { ...object.metadata, namespace: call.namespace } } : object),
  );
}
