// "Download for kind": what it takes to repeat a session on a real cluster.

import { strToU8, zipSync } from 'fflate';
import { clone } from '../../base/json';
import { shellWord } from '../../base/shell-word';
import { installedManifests } from '../../cluster/bootstrap/installed';
import { CLUSTER_NAME, KUBERNETES_VERSION } from '../../cluster/constants';
import { isImported } from '../../cluster/imported';
import { allMachines, type NodeSpec } from '../../cluster/nodes/machine/state';
import { toYaml } from '../../kubectl/printers/yaml';
import { directoryOf } from '../../lesson/player';
import { recipeOf } from '../../lesson/recipe';
import type { FileSystem } from '../../sh/types';
import { engineOnShow, type OnShow } from '../on-show';
import type { Session } from '../session';
import { commandsScript } from './commands';
import { type Renamed, renamedOnKind } from './node-names';
import { script } from './script';

type Files = [path: string, text: string][];

/** kind installs the workloads in these namespaces by itself. */
const KIND_NAMESPACES = ['kube-system', 'local-path-storage'];

function kindConfig(specs: NodeSpec[]): string {
  const nodes = specs.map(({ role = 'worker' }) => ({ role, image: `kindest/node:${KUBERNETES_VERSION}` }));
  return toYaml({ apiVersion: 'kind.x-k8s.io/v1alpha4', kind: 'Cluster', name: CLUSTER_NAME, nodes });
}

function installed(nodes: NodeSpec[]): string {
  return installedManifests(nodes)
    .filter(({ metadata: { name = '', namespace = name } }) => !KIND_NAMESPACES.includes(namespace))
    .map((manifest) => toYaml(clone(manifest)))
    .join('---\n');
}

function nodeSetup({ name, role, labels = {}, taints }: NodeSpec): string[] {
  const node = shellWord(name);
  return [
    ...Object.entries(labels).map(
      ([key, value]) => `kubectl label node ${node} ${shellWord(`${key}=${value}`)} --overwrite`,
    ),
    ...(role === 'control-plane' && taints ? [`kubectl patch node ${node} -p '{"spec":{"taints":null}}'`] : []),
    ...(taints ?? []).map(
      ({ key, value, effect }) =>
        `kubectl taint node ${node} ${shellWord(`${key}${value ? `=${value}` : ''}:${effect}`)}`,
    ),
  ];
}

const README = `# Repeat this on a real cluster

You need Docker, kind and kubectl.

    kind create cluster --config kind.yaml
    bash setup.sh       # what the lab's cluster starts with
    bash commands.sh    # your edits and commands, in order

Read \`commands.sh\` first: it runs on your own machine, with the folder \`work\` as its home folder. A Pod's name will differ
there, so a command that spells one out needs the new name. kind cannot add nodes later, so \`kind.yaml\` has every node from
the start.

\`files\` holds the lab's home folder as it was when you downloaded this, and \`tmp\` any files that you had in \`/tmp\`.
`;

const SIZES = `
Every node on kind reports the CPUs and memory of your own machine, and runs Linux. Some of the lab's nodes differ, so a Pod
that did not fit one of them may fit there.
`;

function readme(nodes: NodeSpec[], renamed: Renamed): string {
  const text = README + (nodes.some(({ cpu, memory, os }) => cpu ?? memory ?? os) ? SIZES : '');
  if (renamed.size === 0) return text;
  const list = [...renamed].map(([inLab, onKind]) => `- \`${inLab}\` is \`${onKind}\`\n`).join('');
  return `${text}\nkind chooses the names of its nodes, and the scripts use those:\n\n${list}`;
}

/** Every file at or under `path`, as it will be at or under `as`. */
function filesAt(fs: FileSystem, path: string, as: string): Files {
  if (fs.stat(path, { follow: false })?.type === 'directory')
    return fs.list(path).flatMap((name) => filesAt(fs, `${path}/${name}`, `${as}/${name}`));
  const entry = fs.stat(path);
  return entry?.type === 'file' ? [[as, entry.text]] : [];
}

/** The files of the bundle, by path. */
export async function bundleFiles(session: Session, onShow: OnShow): Promise<Record<string, string>> {
  const { cluster, workstation } = await engineOnShow(session, onShow);
  if (isImported(cluster.world))
    throw new Error('An imported cluster cannot be rebuilt on kind. Download its files under More, Saved work.');
  const machines = allMachines(cluster.world);
  const renamed = renamedOnKind(machines);
  const nodes = machines.map((machine) => ({ ...machine, name: renamed.get(machine.name) ?? machine.name }));
  const { fs, home } = workstation;
  // What is hidden in the home folder is settings, such as the lab's kubeconfig, which real programs must not pick up.
  const atHome = filesAt(fs, home, 'files').filter(([path]) => !path.startsWith('files/.'));
  const files = [...atHome, ...filesAt(fs, '/tmp', 'tmp')];
  const texts = files.map(([, text]) => text);
  return {
    'README.md': readme(nodes, renamed),
    'kind.yaml': kindConfig(nodes),
    'installed.yaml': installed(nodes),
    'setup.sh': script('Makes a fresh kind cluster like the one that the lab starts with.', [
      ...nodes.flatMap(nodeSetup),
      'kubectl label namespace default pod-security.kubernetes.io/enforce=restricted --overwrite',
      'kubectl apply -f installed.yaml',
    ]),
    'commands.sh': commandsScript(recipeOf(cluster.world), directoryOf(session.lesson, workstation), texts, renamed),
    ...Object.fromEntries(files),
  };
}

export async function bundleOf(session: Session, onShow: OnShow): Promise<Uint8Array<ArrayBuffer>> {
  const files = Object.entries(await bundleFiles(session, onShow));
  return zipSync(Object.fromEntries(files.map(([path, text]) => [path, strToU8(text)]))) as Uint8Array<ArrayBuffer>;
}
