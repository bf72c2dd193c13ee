import { Table } from '../base/table';
import type { Cluster } from '../cluster/cluster';
import { defineTable } from '../cluster/table-definition';
import type { KubectlHost } from '../kubectl/command';
import { kindKubeconfig, writeKubeconfig } from '../kubectl/kubeconfig';
import { createKubectl } from '../kubectl/kubectl';
import { CommandError } from '../sh/errors';
import { MemoryFileSystem, MountedFileSystem, resolvePath } from '../sh/files';
import { fileEntrySchema } from '../sh/fs/file-entry';
import { standardPrograms } from '../sh/programs';
import { DEFAULT_PATH } from '../sh/shell/program';
import { downloadedTool } from '../sh/tools/load';
import { argsOf, forEachOperand, placeholder } from '../sh/tools/tool';
import type { FileSystem, Machine, Program } from '../sh/types';
import { createDocker } from './docker';
import { help } from './help';
import { createKind } from './kind';
import { createLab, type LabHost } from './lab';

export type WorkstationHost = KubectlHost & LabHost;

export const FILES = defineTable({ name: 'files', row: fileEntrySchema });

export const HOME = '/home/learner';
const USER = { uid: 1000, gid: 1000, name: 'learner' };

export const LOGIN_ENVIRONMENT: ReadonlyMap<string, string> = new Map(
  Object.entries({ HOME, USER: USER.name, PATH: DEFAULT_PATH, SHELL: '/bin/bash', LANG: 'C.UTF-8', TERM: 'dumb' }),
);

/** Commands that tutorials use and the lab lacks, with what to do instead where `sh/alternatives.ts` does not say. */
const LACKED: [names: string, advice?: string][] = [
  [
    'wget ping nc dig nslookup',
    'To reach a Pod, use kubectl port-forward and curl, or run wget in one with kubectl exec.',
  ],
  ['sudo su', 'Nothing here needs root: run the command without it.'],
  ['yq', 'Use kubectl with -o jsonpath, or with -o json and jq.'],
  ['kubectx kubens', 'Change namespace with kubectl config set-context --current --namespace=NAME.'],
  ['minikube kubeadm k3d k3s microk8s eksctl', 'A kind cluster is already running. Try kubectl get nodes.'],
  [
    'crictl ctr systemctl journalctl',
    'That tool belongs on a node. Get a shell on one with docker exec -it NODE bash.',
  ],
  ['man', 'Try kubectl --help or kubectl explain daemonset.'],
  ['apt apt-get aws az bc brew etcdctl gcloud git go htop ip k9s make node npm openssl perl pip podman'],
  ['helm kustomize python python3 scp snap stern terraform tmux xxd yum zsh'],
];

/** What is there before the learner writes anything. It is rebuilt rather than saved. */
function installedFiles(): FileSystem {
  const fs = new MemoryFileSystem(new Table(), () => 0);
  for (const path of [HOME, '/bin', '/etc', '/tmp', '/usr/bin']) fs.makeDirectory(path, { parents: true });
  fs.changeMode('/tmp', 0o777);
  fs.write('/etc/group', `root:x:0:\n${USER.name}:x:${USER.gid}:\n`);
  writeKubeconfig(fs, kindKubeconfig());
  return fs;
}

function createEditor({ edit }: KubectlHost): Program {
  if (!edit) return placeholder('There is no editor here. Write the file with cat > FILE <<EOF.');
  return (proc) => {
    const paths = argsOf(proc).filter((arg) => !/^[-+]/.test(arg));
    if (paths.length === 0) throw new CommandError('name the file to edit');
    return forEachOperand(proc, paths, ['%', '%'], async (operand) => {
      const path = resolvePath(proc.cwd, operand);
      const isNew = proc.fs.stat(path)?.type !== 'file';
      if (isNew) proc.fs.write(path, '');
      const wasWritten = await edit(proc, path, proc.argv[0]);
      if (isNew && !wasWritten && proc.fs.stat(path)) proc.fs.remove(path);
    });
  };
}

export function createMachine(cluster: Cluster, host: WorkstationHost): Machine {
  const { world } = cluster;
  const root = new MemoryFileSystem(world.table(FILES), () => world.now);
  const fs = new MountedFileSystem({ root, lower: [installedFiles()], user: { uid: USER.uid, home: HOME } });
  const kubectl = createKubectl(cluster, host);
  const programs = standardPrograms('bash')
    .set('kubectl', kubectl)
    .set('k', kubectl)
    .set('help', help)
    .set('curl', async (proc) => (await downloadedTool(import('./curl'))).localCurl(cluster, proc))
    .set('docker', createDocker(cluster))
    .set('kind', createKind(cluster))
    .set('lab', createLab(cluster, host));
  for (const name of ['vi', 'vim', 'nvim', 'nano', 'emacs', 'code']) programs.set(name, createEditor(host));
  for (const [names, advice] of LACKED) for (const name of names.split(' ')) programs.set(name, placeholder(advice));
  programs.set(
    'ssh',
    placeholder(async (proc) => (await downloadedTool(import('./ssh'))).sshAdvice(cluster, proc)),
  );
  return { hostname: 'workstation', flavor: 'bash', user: USER, fs, programs };
}
