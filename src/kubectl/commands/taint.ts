import { findResource } from '../../cluster/api/resources';
import { labelValue, qualifiedName } from '../../cluster/api/validation/names';
import { quote } from '../../cluster/go-format';
import type { core, Node } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { KubectlError, PlainError, throwAll, UsageError } from '../errors';
import { findTargets } from '../targets';
import { splitChanges, splitPair } from '../writing/pairs';
import { WRITE_FLAGS, Writer } from '../writing/writer';

const EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];

interface Changes {
  add: core.Taint[];
  /** One with an empty effect stands for every taint of its key. */
  remove: core.Taint[];
}

export const taint: Command = {
  path: 'taint',
  flags: [...WRITE_FLAGS, 'all', 'overwrite', 'selector', 'validate'],
  async run(call) {
    const { flags } = call;
    const writer = new Writer(call);
    const { resources, changes: words } = splitChanges(call.args, 'taint', (word) => /[=:]|-$/.test(word));
    const [type, ...names] = resources;
    if (!type) throw new KubectlError('one or more resources must be specified as <resource> <name>');
    if (words.length === 0) throw new KubectlError('at least one taint update is required');
    const changes = parseChanges(call, words);
    const resource = findResource(type);
    if (!resource) throw new PlainError(`the server doesn't have a resource type ${quote(type)}`);
    if (resource.kind !== 'Node')
      throw new KubectlError(`invalid resource type ${type.toLowerCase()}, only node types are supported`);
    const both = changes.remove.filter((removal) => changes.add.some((added) => covers(removal, added)));
    if (both.length > 0) {
      const list = both.map(({ key, effect }) => `${key}=${effect}`).join(', ');
      throw new KubectlError(`can not both modify and remove the following taint(s) in the same command: ${list}`);
    }
    if (flags.bool('all') && flags.string('selector'))
      throw new KubectlError("setting 'all' parameter with a non empty selector is prohibited");
    const many = flags.bool('all') || flags.string('selector');
    if (!many && names.length === 0)
      throw new KubectlError("at least one resource name must be specified since 'all' parameter is not set");

    const { objects, errors } = await findTargets(call, many ? ['nodes'] : ['nodes', ...names]);
    const failures = await writer.each(objects as Node[], (node) => {
      const { taints, operation } = changeTaints(node, changes, flags.bool('overwrite'));
      const spec = { taints: taints.length > 0 ? taints : null };
      writer.print(
        writer.offline ? { ...node, spec: { ...node.spec, ...spec } } : writer.patch(node, 'strategic', { spec }),
        operation,
        { marksDryRun: false },
      );
    });
    throwAll([...errors, ...failures]);
  },
};

function covers(pattern: core.Taint, other: core.Taint): boolean {
  return pattern.key === other.key && (!pattern.effect || pattern.effect === other.effect);
}

function parseChanges(call: Invocation, words: string[]): Changes {
  const changes: Changes = { add: [], remove: [] };
  for (const word of words) {
    const parsed = parseTaint(call, word.replace(/-$/, ''));
    if (word.endsWith('-')) changes.remove.push(parsed);
    else if (!parsed.effect) throw new UsageError(call, `invalid taint spec: ${word}`);
    else if (changes.add.some((other) => covers(parsed, other)))
      throw new UsageError(
        call,
        `duplicated taints with the same key and effect: {${parsed.key} ${parsed.value ?? ''} ${parsed.effect} <nil>}`,
      );
    else changes.add.push(parsed);
  }
  return changes;
}

/** `key`, `key:Effect` or `key=value:Effect`. */
function parseTaint(call: Invocation, text: string): core.Taint {
  const [pair = '', effect, ...extra] = text.split(':');
  if (extra.length === 0 && effect !== undefined && !EFFECTS.includes(effect))
    throw new UsageError(call, `invalid taint effect: ${effect}, unsupported taint effect`);
  const [key, value] = effect ? splitPair(pair) : [pair, ''];
  if (extra.length > 0 || value.includes('=')) throw new UsageError(call, `invalid taint spec: ${text}`);
  for (const problems of [labelValue(value), qualifiedName(key)])
    if (problems.length > 0) throw new UsageError(call, `invalid taint spec: ${text}, ${problems.join('; ')}`);
  return { key, ...(value && { value }), effect: effect ?? '' };
}

function changeTaints(
  node: Node,
  { add, remove }: Changes,
  overwrite: boolean,
): { taints: core.Taint[]; operation: string } {
  const old = node.spec.taints ?? [];
  const present = add.filter((added) => old.some((other) => covers(added, other)));
  if (present.length > 0 && !overwrite) {
    const keys = present.map(({ key }) => key).join(',');
    throw new KubectlError(
      `node ${node.metadata.name} already has ${keys} taint(s) with same effect(s) and --overwrite is false`,
    );
  }
  const missing = remove.filter((removal) => !old.some((other) => covers(removal, other)));
  throwAll(
    missing.map(({ key, effect }) => new KubectlError(`taint ${quote(effect ? `${key}:${effect}` : key)} not found`)),
  );
  const kept = old.filter((other) => ![...add, ...remove].some((pattern) => covers(pattern, other)));
  const modified = overwrite || (add.length > 0 && remove.length > 0);
  return { taints: [...add, ...kept], operation: modified ? 'modified' : add.length > 0 ? 'tainted' : 'untainted' };
}
