import { z } from 'zod/mini';
import { byText } from '../base/json';
import { CLUSTER_NAME } from '../cluster/constants';
import { FileError, resolvePath } from '../sh/files';
import type { FileSystem } from '../sh/types';
import type { Invocation } from './command';
import { KubectlError } from './errors';
import { readFile } from './files';
import { readDocuments } from './manifests/documents';
import { toYaml } from './printers/yaml';

export const SERVER = 'https://127.0.0.1:6443';
const KUBECONFIG_PATH = '/home/learner/.kube/config';

const text = z.optional(z.string());
const list = <T extends z.ZodMiniType>(entry: T) =>
  z.pipe(
    z.nullish(z.array(entry)),
    z.transform((entries) => entries ?? []),
  );
const SCHEMA = z.object({
  clusters: list(z.object({ name: z.string(), cluster: z.looseObject({ server: text }) })),
  contexts: list(z.object({ name: z.string(), context: z.object({ cluster: text, namespace: text, user: text }) })),
  users: list(z.object({ name: z.string(), user: z.looseObject({}) })),
  'current-context': z._default(z.string(), ''),
});

export type Kubeconfig = z.infer<typeof SCHEMA>;

/** What `kind create cluster` writes. The certificates are placeholders, since the lab has no TLS. */
export function kindKubeconfig(): Kubeconfig {
  const name = `kind-${CLUSTER_NAME}`;
  const data = btoa('simulated');
  return {
    clusters: [{ name, cluster: { 'certificate-authority-data': data, server: SERVER } }],
    contexts: [{ name, context: { cluster: name, user: name } }],
    users: [{ name, user: { 'client-certificate-data': data, 'client-key-data': data } }],
    'current-context': name,
  };
}

/** The kubeconfig as the object that is saved and viewed. */
export function kubeconfigObject(config: Kubeconfig): object {
  const sorted = <T extends { name: string }>(entries: T[]): T[] | null =>
    entries.length > 0 ? entries.toSorted((a, b) => byText(a.name, b.name)) : null;
  return {
    kind: 'Config',
    apiVersion: 'v1',
    clusters: sorted(config.clusters),
    users: sorted(config.users),
    contexts: sorted(config.contexts),
    'current-context': config['current-context'],
  };
}

export function kubeconfigPath({ proc, flags }: Pick<Invocation, 'proc' | 'flags'>): string {
  const chosen = flags.string('kubeconfig') || proc.env.get('KUBECONFIG')?.split(':')[0];
  return chosen ? resolvePath(proc.cwd, chosen) : KUBECONFIG_PATH;
}

/** Parsing YAML for every call would be most of its cost. */
let lastParsed: { text: string; config: Kubeconfig } | undefined;

/** Never change the result. A missing default file reads as kind's, so that the cluster cannot be lost. */
export function readKubeconfig(fs: FileSystem, path = KUBECONFIG_PATH): Kubeconfig {
  if (!fs.stat(path)) return path === KUBECONFIG_PATH ? kindKubeconfig() : SCHEMA.parse({});
  const prefix = `error loading config file "${path}": `;
  const text = readFile(fs, '/', path, prefix);
  if (lastParsed?.text === text) return lastParsed.config;
  const { values, problem } = readDocuments(text);
  if (problem) throw new KubectlError(prefix + problem.replace('error converting YAML to JSON: ', ''));
  const { data: config, error } = SCHEMA.safeParse(values[0] ?? {});
  if (error) throw new KubectlError(`${prefix}unexpected value at "${error.issues[0]!.path.join('.')}"`);
  lastParsed = { text, config };
  return config;
}

export function writeKubeconfig(fs: FileSystem, config: Kubeconfig, path = KUBECONFIG_PATH): void {
  try {
    fs.makeDirectory(resolvePath(path, '..'), { parents: true });
    fs.write(path, toYaml(kubeconfigObject(config)));
  } catch (error) {
    throw error instanceof FileError ? new KubectlError(`open ${path}: ${error.message.toLowerCase()}`) : error;
  }
}

/** The namespace that kubectl uses without `-n`. It never throws. */
export function currentNamespace(fs: FileSystem): string {
  try {
    const config = readKubeconfig(fs);
    return config.contexts.find(({ name }) => name === config['current-context'])?.context.namespace || 'default';
  } catch (error) {
    if (!(error instanceof KubectlError)) throw error;
    return 'default';
  }
}
