import { CommandError, notSimulated } from '../../../sh/errors';
import { standardPrograms } from '../../../sh/programs';
import { taskOf } from '../../../sh/task';
import { downloadedTool } from '../../../sh/tools/load';
import { placeholder } from '../../../sh/tools/tool';
import type { Machine, Process, Program } from '../../../sh/types';
import { flavorOf } from '../images/catalog';
import type { Image } from '../images/descriptions';
import { curl } from './curl';
import { daemon } from './daemon';
import { MEMORY_USERS, withMemoryLimit } from './memory';
import type { ProgramNeeds } from './needs';
import { httpd, nc } from './servers';
import { sysctl } from './sysctl';
import { wget } from './wget';

const PACKAGE_MANAGERS = { busybox: [], alpine: ['apk'], debian: ['apt', 'apt-get'], ubuntu: ['apt', 'apt-get'] };
const NODE_ONLY = ['apt', 'apt-get', 'ctr', 'ip', 'iptables', 'kubeadm', 'kubectl', 'kubelet'];

/** Which programs a node has, and which each image has. */
export class InstalledPrograms {
  private nodePrograms?: Machine['programs'];
  private readonly imagePrograms = new Map<Image, Machine['programs']>();

  constructor(private readonly needs: ProgramNeeds) {}

  onNode(): Machine['programs'] {
    return (this.nodePrograms ??= new Map<string, Program>([
      ...standardPrograms('bash'),
      ...NODE_ONLY.map((name) => [name, placeholder()] as const),
      ['curl', this.bind(curl)],
      ['crictl', async (proc) => (await downloadedTool(import('./crictl'))).crictl(this.needs, proc)],
      ['journalctl', async (proc) => (await downloadedTool(import('./journalctl'))).journalctl(this.needs, proc)],
      ['service', placeholder('Use systemctl, as in `systemctl status kubelet`.')],
      ['sysctl', this.bind(sysctl)],
      ['systemctl', async (proc) => (await downloadedTool(import('./systemctl'))).systemctl(this.needs, proc)],
    ]));
  }

  inImage(image: Image): Machine['programs'] {
    let programs = this.imagePrograms.get(image);
    if (!programs) this.imagePrograms.set(image, (programs = this.install(image)));
    return programs;
  }

  private install(image: Image): Machine['programs'] {
    const programs = new Map(image.base ? standardPrograms(flavorOf(image)) : []);
    const hasBusybox = image.base && flavorOf(image) === 'busybox';
    for (const name of ['curl', 'wget', 'nc', 'httpd']) programs.delete(name);
    if (hasBusybox) programs.set('wget', this.bind(wget)).set('nc', this.bind(nc)).set('sysctl', this.bind(sysctl));
    if (image.base === 'busybox') programs.set('httpd', this.bind(httpd));
    if (hasBusybox) programs.set('busybox', busybox);
    if (image.base)
      programs
        .set('chroot', async (proc) =>
          (await downloadedTool(import('./chroot'))).chroot(this.needs, proc, this.onNode()),
        )
        .set('nsenter', async (proc) =>
          (await downloadedTool(import('./nsenter'))).nsenter(this.needs, proc, this.onNode()),
        );
    if (image.curl) programs.set('curl', this.bind(curl));
    if (image.bash) programs.set('bash', standardPrograms('bash').get('bash') as Program);
    for (const name of image.base ? PACKAGE_MANAGERS[image.base] : []) programs.set(name, placeholder());
    for (const name of image.daemon?.programs ?? []) programs.set(name, this.bind(daemon));
    for (const name of MEMORY_USERS) {
      const program = programs.get(name);
      if (program) programs.set(name, withMemoryLimit(this.needs, name, program));
    }
    return programs;
  }

  private bind(program: (needs: ProgramNeeds, proc: Process) => ReturnType<Program>): Program {
    return (proc) => program(this.needs, proc);
  }
}

function busybox(proc: Process): number | Promise<number> {
  const [, name = '', ...args] = proc.argv;
  const program = proc.machine.programs.get(name);
  if (!name || name.startsWith('-')) throw notSimulated('the list of applets');
  if (!program) throw new CommandError(`${name}: applet not found`, 127);
  const task = taskOf(proc);
  task.argv = [name, ...args];
  return program(task);
}
