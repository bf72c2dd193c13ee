import { kustomizationDirectory } from '../../base/file-commands';
import { matchesSelector, parseLabelSelector, SelectorError } from '../../cluster/api/selectors';
import { quote } from '../../cluster/go-format';
import type { meta } from '../../cluster/types';
import type { Invocation } from '../command';
import { KubectlError } from '../errors';
import { readSourceFiles, type SourceFile } from './files';
import { manifestHints } from './hints';
import { parseManifests, parseObjects, type Manifest, type ManifestObject, type Manifests } from './parse';

const MOST_HINTS = 3;

/** The manifests of `-f` that `-l` picks, each in its namespace. Only verbs that send whole objects set `validate`. */
export async function readManifests(call: Invocation, { validate = false } = {}): Promise<Manifests> {
  const selector = readSelector(call.flags.string('selector'));
  const result: Manifests = { manifests: [], errors: [] };
  for (const file of await readSourceFiles(call)) {
    noteHints(call, file);
    const { manifests, errors } = parseManifests(file.text, file.name, {
      validate,
      resources: call.server.api.resources(),
    });
    for (const manifest of manifests) {
      if (selector && !matchesSelector(selector, manifest.object.metadata.labels ?? {})) continue;
      const placed = inNamespace(manifest, call.namespace);
      const conflict = call.flags.has('namespace') && namespaceConflict(placed.object, call.namespace);
      if (conflict) result.errors.push(conflict);
      else result.manifests.push(placed);
    }
    result.errors = result.errors.concat(errors);
  }
  return result;
}

/** The objects of `-f` as they are written, for `--local`. */
export async function readLocalObjects(call: Invocation): Promise<{ objects: ManifestObject[]; errors: Error[] }> {
  const parsed = (await readSourceFiles(call)).map((file) => {
    noteHints(call, file);
    return parseObjects(file.text, file.name);
  });
  return { objects: parsed.flatMap((file) => file.objects), errors: parsed.flatMap((file) => file.errors) };
}

/** Sets the namespace of a namespaced object that has none, and removes it from a cluster-scoped object. */
export function inNamespace(manifest: Manifest, fallback: string): Manifest {
  const { namespace, ...rest } = manifest.object.metadata;
  const metadata = manifest.resource.namespaced ? { ...rest, namespace: namespace || fallback } : rest;
  return { ...manifest, object: { ...manifest.object, metadata } };
}

export function namespaceConflict({ metadata: { namespace } }: ManifestObject, expected: string): Error | undefined {
  if (!namespace || namespace === expected) return undefined;
  return new KubectlError(
    `the namespace from the provided object ${quote(namespace)} does not match the namespace ${quote(expected)}. You must pass '--namespace=${namespace}' to perform this operation.`,
  );
}

function readSelector(text: string): meta.LabelSelector | undefined {
  try {
    return text ? parseLabelSelector(text) : undefined;
  } catch (error) {
    if (!(error instanceof SelectorError)) throw error;
    throw new KubectlError(`the provided selector ${quote(text)} is not valid: ${error.message}`);
  }
}

export function noteHints({ proc }: Invocation, { name, text, isBuilt }: SourceFile): void {
  if (isBuilt) return;
  const directory = kustomizationDirectory(name);
  if (directory) proc.note(`${name} is not a manifest. To build it, use \`-k ${directory}\` in place of \`-f\`.`);
  for (const { line, message } of manifestHints(text).slice(0, MOST_HINTS))
    proc.note(`${name === 'STDIN' ? 'The manifest' : name}, line ${line}: ${message}`);
}
