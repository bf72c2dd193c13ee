import { CommandError, notSimulated } from '../../../sh/errors';
import { standardPrograms } from '../../../sh/programs';
import { taskOf } from '../../../sh/task';
import { placeholder } from '../../../sh/tools/tool';
import type { Machine, Process, Program } from '../../../sh/types';
import { sysctl } from './sysctl';
import { crictl, systemctl } from './crictl';
import { TIMING } from '../../timing';
import { memoryLimit } from '../kubelet/containers';
import type { Kubelet } from '../kubelet/context';
import { flavorOf, portsOf, startUpLines } from '../images/catalog';
import type { Image } from '../images/descriptions';
import { curl } from './curl';
import { httpd, listen, nc } from './servers';
import { wget } from './wget';
import type { ContainerKey } from '../runtime/pod-runs';
import { parseSize } from '../images/stress';

/** Where in the cluster a process is: on a node itself, or in one of its containers. */
export interface Site {
  kubelet: Kubelet;
  node: string;
  container?: ContainerKey;
}

export interface SiteMachine extends Machine {
  site: Site;
}

export function siteOf(proc: Process): Site {
  return (proc.machine as SiteMachine).site;
}

type Programs = ReadonlyMap<string, Program>;

const PACKAGE_MANAGERS = { busybox: [], alpine: ['apk'], debian: ['apt', 'apt-get'], ubuntu: ['apt', 'apt-get'] };
const NODE_ONLY = ['apt', 'apt-get', 'ctr', 'ip', 'iptables', 'journalctl', 'kubeadm', 'kubectl', 'kubelet'];

const cache = new Map<Image | 'node', Programs>();

function cached(key: Image | 'node', build: () => Programs): Programs {
  let programs = cache.get(key);
  if (!programs) cache.set(key, (programs = build()));
  return programs;
}

const refusing = (name: string): [string, Program] => [name, placeholder()];

export function nodePrograms(): Programs {
  return cached('node', () => {
    const programs = new Map([...standardPrograms('bash'), ...NODE_ONLY.map(refusing)]);
    return programs.set('curl', curl).set('crictl', crictl).set('sysctl', sysctl).set('systemctl', systemctl);
  });
}

export function programsOf(image: Image): Programs {
  return cached(image, () => {
    const programs = new Map(image.base ? standardPrograms(flavorOf(image)) : []);
    for (const name of ['curl', 'wget', 'nc', 'httpd']) programs.delete(name);
    if (image.base && flavorOf(image) === 'busybox') programs.set('wget', wget).set('nc', nc).set('sysctl', sysctl);
    if (image.base === 'busybox') programs.set('httpd', httpd);
    if (image.base && flavorOf(image) === 'busybox') programs.set('busybox', busybox);
    if (image.curl) programs.set('curl', curl);
    if (image.bash) programs.set('bash', standardPrograms('bash').get('bash') as Program);
    for (const name of image.base ? PACKAGE_MANAGERS[image.base] : []) programs.set(...refusing(name));
    for (const name of image.daemon?.programs ?? []) programs.set(name, daemon);
    for (const name of ['tail', 'sort', 'head', 'dd']) {
      const program = programs.get(name);
      if (program) programs.set(name, watchingMemory(name, program));
    }
    return programs;
  });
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

/** An image's own program, started by a script. */
async function daemon(proc: Process): Promise<number> {
  const { kubelet, container: key = '' } = siteOf(proc);
  const container = kubelet.runs.running(key);
  if (!container) return 1;
  // Only the container's own script starts the server; anything else, such as `nginx -t`, is beyond the description.
  if (container.instance.launch.runs === 'daemon' || !kubelet.tasks.isScripted())
    throw notSimulated(`running ${proc.argv.join(' ')}`);
  for (const line of startUpLines(container.instance.image, proc.argv, proc.now())) proc.stdout.write(`${line}\n`);
  for (const port of portsOf(container, proc.argv)) listen(proc, { port });
  proc.trap('TERM');
  await proc.nextSignal();
  return 0;
}

/** How much memory a command plainly takes: all there is for `tail /dev/zero`, or what it writes to /dev/shm. */
function appetite(name: string, args: readonly string[]): number {
  if (name === 'tail' || name === 'sort') return args.includes('/dev/zero') ? Infinity : 0;
  if (name === 'head')
    return args.includes('/dev/zero') ? parseSize(args.map((word) => word.replace(/^-c/, '')).find(parseSize)) : 0;
  const operand = (key: string): string | undefined =>
    args.find((word) => word.startsWith(`${key}=`))?.slice(key.length + 1);
  const block = parseSize(operand('bs') ?? '512');
  const count = operand('count');
  return operand('of')?.startsWith('/dev/shm/') && count ? block * parseSize(count) : block;
}

function watchingMemory(name: string, program: Program): Program {
  return async (proc) => {
    const wanted = appetite(name, proc.argv.slice(1));
    const { kubelet, container: key = '' } = siteOf(proc);
    const container = wanted > 0 ? kubelet.runs.running(key) : undefined;
    if (!container || wanted <= memoryLimit(kubelet, container)) return program(proc);
    kubelet.tasks.perform('allocate', () => kubelet.timers.enqueue('kubelet-oom', key, TIMING.outOfMemory));
    await proc.sleep(Infinity);
    return 0;
  };
}
