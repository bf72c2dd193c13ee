import { strToU8, zipSync } from 'fflate';
import { clone } from '../base/json';
import { shellWord } from '../base/shell-word';
import { installedManifests } from '../cluster/bootstrap/installed';
import { CLUSTER_NAME, KUBERNETES_VERSION } from '../cluster/constants';
import { allMachines, type MachineState } from '../cluster/nodes/machine/state';
import { toYaml } from '../kubectl/printers/yaml';
import { type Instruction, recipeOf } from '../lesson/recipe';
import { spellOutKubectl } from '../workstation/short-name';
import type { Session } from './session';

const LONGEST_WAIT = 360;
/** A real cluster is a little slower than the lab, and less punctual. */
const MARGIN = 3;
const INTERRUPTED = 130;
/** kind installs the workloads in these namespaces by itself. */
const KIND_NAMESPACES = ['kube-system', 'local-path-storage'];

const commented = (text: string): string => text.replace(/^/gm, '# ');

function kindConfig(machines: MachineState[]): string {
  const nodes = machines.map(({ role = 'worker' }) => ({ role, image: `kindest/node:${KUBERNETES_VERSION}` }));
  return toYaml({ apiVersion: 'kind.x-k8s.io/v1alpha4', kind: 'Cluster', name: CLUSTER_NAME, nodes });
}

function installed(machines: MachineState[]): string {
  return installedManifests(machines)
    .filter(({ metadata: { name = '', namespace = name } }) => !KIND_NAMESPACES.includes(namespace))
    .map((manifest) => toYaml(clone(manifest)))
    .join('---\n');
}

function nodeSetup({ name, role, labels = {}, taints }: MachineState): string[] {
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

function script(about: string, lines: string[]): string {
  const context = `kind-${CLUSTER_NAME}`;
  return [
    '#!/usr/bin/env bash',
    commented(about),
    `[ "$(kubectl config current-context)" = ${context} ] || { echo "kubectl's context is not ${context}" >&2; exit 1; }`,
    'cd "$(dirname "$0")"',
    '',
    ...lines,
    '',
  ].join('\n');
}

function writing(name: string, text: string): string {
  if (!text.endsWith('\n')) return `printf %s ${shellWord(text)} > ${shellWord(name)}`;
  let end = 'EOF';
  while (text.includes(end)) end += '_';
  return `cat > ${shellWord(name)} <<'${end}'\n${text}${end}`;
}

function linesOf(instruction: Instruction, directory: string): string[] {
  if ('path' in instruction) {
    const { path, text } = instruction;
    return path.startsWith(`${directory}/`) ? [writing(path.slice(directory.length + 1), text), ''] : [];
  }
  const { command, wait, exitCode = INTERRUPTED } = instruction;
  const pause = wait > 0 ? [`sleep ${Math.min(Math.ceil(wait / 1000) + MARGIN, LONGEST_WAIT)}`] : [];
  if (/(^|[\n;&|])\s*lab\s/.test(command)) return [...pause, commented(`Only the lab has this:\n${command}`), ''];
  return [
    ...pause,
    exitCode === INTERRUPTED ? commented(`Stopped before it ended:\n${command}`) : command.trimEnd(),
    '',
  ];
}

/** Script lines that provide whichever of the lab's shell conveniences `text` uses, such as `k` for kubectl. */
function shellSetup(text: string): string[] {
  const shortName = [
    '# In the lab, k is short for kubectl.',
    'mkdir -p bin',
    writing('bin/k', '#!/bin/sh\nexec kubectl "$@"\n'),
    'chmod +x bin/k',
    'export PATH="$PWD/bin:$PATH"',
    '',
  ];
  return [
    ...(spellOutKubectl(text) === text ? [] : shortName),
    ...(/\balias\s/.test(text) ? ['shopt -s expand_aliases'] : []),
  ];
}

const README = `# Repeat this on a real cluster

You need Docker, kind and kubectl.

    kind create cluster --config kind.yaml
    bash setup.sh       # what the lab's cluster starts with
    bash commands.sh    # your edits and commands, in order

Read \`commands.sh\` first: it runs on your own machine, in the folder \`work\`. A Pod's name will differ there, so a command
that spells one out needs the new name. kind cannot add nodes later, so \`kind.yaml\` has every node from the start.

\`files\` holds your files as they were when you downloaded this.
`;

/** The files of the bundle, by path. */
export function bundleFiles(session: Session): Record<string, string> {
  const { world } = session.cluster;
  const machines = allMachines(world);
  const { instructions, whole } = recipeOf(world);
  const { directory } = session.scene();
  const files = session.editor.files().filter(({ name }) => !name.includes('/'));
  const lines = instructions.flatMap((instruction) => linesOf(instruction, directory));
  return {
    'README.md': README,
    'kind.yaml': kindConfig(machines),
    'installed.yaml': installed(machines),
    'setup.sh': script('Makes a fresh kind cluster like the one that the lab starts with.', [
      ...machines.flatMap(nodeSetup),
      'kubectl label namespace default pod-security.kubernetes.io/enforce=restricted --overwrite',
      'kubectl apply -f installed.yaml',
    ]),
    'commands.sh': script('What was done in the lab. A command that failed there fails here too, and the rest go on.', [
      ...shellSetup([...lines, ...files.map(({ text }) => text)].join('\n')),
      'mkdir -p work && cd work',
      ...(whole
        ? []
        : ['# The earliest commands are no longer known, so this starts from your files.', 'cp ../files/* .']),
      '',
      ...lines,
    ]),
    ...Object.fromEntries(files.map(({ name, text }) => [`files/${name}`, text])),
  };
}

export function bundleOf(session: Session): Uint8Array<ArrayBuffer> {
  const entries = Object.entries(bundleFiles(session)).map(([path, text]) => [path, strToU8(text)] as const);
  return zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>;
}
