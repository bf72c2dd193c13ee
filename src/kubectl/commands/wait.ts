import { notFound } from '../../cluster/api/errors';
import { quote } from '../../cluster/go-format';
import { kindOf, type KubeObject } from '../../cluster/types';
import type { Command, Invocation } from '../command';
import { isNotFound, KubectlError, throwAll } from '../errors';
import { PRINT_FLAGS } from '../printers/print';
import { JsonPath, relaxedJsonPath } from '../printers/jsonpath';
import { JsonPathError } from '../printers/jsonpath-parse';
import { findTargets, type Targets } from '../targets';
import { deadlineAfter, TIMED_OUT, timedOutOn, waitUntilGone, watchObject, watchUntil } from '../watch';
import { pluralName, resourceOf } from '../writing/objects';
import { splitPair } from '../writing/pairs';
import { FILE_FLAGS, Writer } from '../writing/writer';

type Test = (object: KubeObject) => boolean;

interface WithConditions extends KubeObject {
  status?: {
    observedGeneration?: number;
    conditions?: { type: string; status: string; observedGeneration?: number }[];
  };
}

export const wait: Command = {
  path: 'wait',
  flags: [...FILE_FLAGS, ...PRINT_FLAGS, 'all', 'all-namespaces', 'field-selector', 'for', 'selector', 'timeout'],
  async run(call) {
    const writer = new Writer(call);
    const wanted = call.flags.string('for');
    const forDeletion = wanted.toLowerCase() === 'delete';
    const forCreation = wanted.toLowerCase() === 'create';
    const test = forDeletion ? () => false : forCreation ? () => true : parseTest(wanted);
    const timeout = call.flags.duration('timeout');
    const deadline = timeout === 0 ? call.proc.now() : deadlineAfter(call, timeout);
    const { objects, errors } = forCreation ? await awaitCreation(call, deadline) : await findTargets(call);
    if (objects.length + errors.length === 0 && !forDeletion) throw new KubectlError('no matching resources found');
    if (wanted.startsWith('condition=') && objects.some((object) => kindOf(object) === 'DaemonSet'))
      call.proc.note('A DaemonSet reports no conditions, so this cannot succeed. Use kubectl rollout status.');

    const awaitOne = async (object: KubeObject): Promise<void> => {
      if (timeout === 0 && !test(object)) throw new KubectlError(`condition not met for ${pluralName(call, object)}`);
      if (forDeletion) await waitUntilGone(call, object, deadline);
      writer.print(
        forDeletion || timeout === 0 ? object : await awaitTest(call, object, test, deadline),
        'condition met',
      );
    };
    const failures = await writer.each(objects, awaitOne, 0);
    throwAll([...errors.filter((error) => !(forDeletion && isNotFound(error))), ...failures]);
  },
};

async function awaitCreation(call: Invocation, deadline: number): Promise<Targets> {
  for (;;) {
    const targets = await findTargets(call);
    throwAll(targets.errors.filter((error) => !isNotFound(error)));
    if (targets.objects.length > 0 && targets.errors.length === 0) return targets;
    const isCandidate = (object: KubeObject): boolean =>
      targets.queries.some(({ resource }) => resource.kind === kindOf(object));
    if (!(await watchUntil(call, isCandidate, deadline, () => true))) throw new KubectlError(TIMED_OUT);
  }
}

/** All objects share one deadline, so those after the first to miss it are not looked at. */
async function awaitTest(call: Invocation, object: KubeObject, test: Test, deadline: number): Promise<KubeObject> {
  const { namespace, name } = object.metadata;
  if (call.proc.now() >= deadline) throw timedOutOn(call, object);
  if (!call.api.get(kindOf(object), namespace, name)) throw notFound(resourceOf(call, object), name);
  let latest = object;
  if (await watchObject(call, object, deadline, (event) => event.type !== 'DELETED' && test((latest = event.object))))
    return latest;
  throw timedOutOn(call, object);
}

function parseTest(text: string): Test {
  const [form, argument] = splitPair(text);
  if (form === 'condition' && text.includes('=')) return conditionTest(argument);
  if (form === 'jsonpath' && text.includes('=')) return jsonPathTest(argument);
  throw new KubectlError(`unrecognized condition: ${quote(text)}`);
}

function conditionTest(argument: string): Test {
  const [type, expected] = argument.includes('=')
    ? splitPair(argument.toLowerCase())
    : [argument.toLowerCase(), 'true'];
  return ({ metadata, status }: WithConditions) => {
    const condition = status?.conditions?.find((entry) => entry.type.toLowerCase() === type);
    const observed = condition?.observedGeneration ?? status?.observedGeneration ?? Infinity;
    return observed >= (metadata.generation ?? 0) && condition?.status.toLowerCase() === expected;
  };
}

function jsonPathTest(argument: string): Test {
  const example = "--for=jsonpath='{.status.readyReplicas}'";
  const [expression = '', quoted, ...extra] = argument.split(/(?<!=)=(?!=)/);
  const expected = quoted?.replace(/^['"]+|['"]+$/g, '');
  if (extra.length > 0) throw new KubectlError(`jsonpath wait format must be ${example}=3 or ${example}`);
  if (expected === '') throw new KubectlError(`jsonpath wait has to have a value after equal sign, like ${example}=3`);
  if (expression === '') throw new KubectlError('jsonpath expression cannot be empty');
  const path = reported(() => new JsonPath(relaxedJsonPath(expression)));
  return (object) => {
    const [values = [], ...others] = reported(() => path.find(object));
    if (values.length === 0) return false;
    if (others.length > 0) throw new KubectlError('given jsonpath expression matches more than one list');
    if (values.length > 1) throw new KubectlError('given jsonpath expression matches more than one value');
    if (expected === undefined) return true;
    if (typeof values[0] === 'object')
      throw new KubectlError('jsonpath leads to a nested object or list which is not supported');
    return values.join().trim() === expected.trim();
  };
}

function reported<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof JsonPathError ? new KubectlError(error.message) : error;
  }
}
