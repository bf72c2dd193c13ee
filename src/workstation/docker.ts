import { own } from '../base/json';
import type { Cluster } from '../cluster/cluster';
import { runRemotely } from '../cluster/nodes/machine/processes';
import { durationInWords } from '../cluster/nodes/programs/durations';
import { KUBERNETES_VERSION } from '../cluster/constants';
import { allMachines, findMachine, type MachineState } from '../cluster/nodes/machine/state';
import { DEFAULT_PATH } from '../sh/shell/program';
import { TIMING } from '../cluster/timing';
import { SERVER } from '../kubectl/kubeconfig';
import { alignTabs } from '../kubectl/printers/columns';
import { notSimulated } from '../sh/errors';
import { findProgram } from '../sh/lookup';
import { parseOptions } from '../sh/text/options';
import { print } from '../sh/tools/tool';
import type { Process, Program } from '../sh/types';

const SUMMARY = "Each kind node is a Docker container. The lab's docker knows ps, stop, kill, start, restart and exec.";

const OTHER_COMMANDS =
  'attach build builder buildx commit compose config context cp create diff events export history image images import ' +
  'info inspect load login logout logs manifest network pause plugin port pull push rename rm rmi run save search stats ' +
  'swarm system tag top unpause update version volume wait ls prune';

const COLUMNS = {
  ID: 'CONTAINER ID',
  Image: 'IMAGE',
  Command: 'COMMAND',
  RunningFor: 'CREATED',
  Status: 'STATUS',
  Ports: 'PORTS',
  Names: 'NAMES',
};

export function createDocker(cluster: Cluster): Program {
  return async (proc) => {
    const words = proc.argv.slice(proc.argv[1] === 'container' ? 2 : 1);
    const [verb = 'help', ...args] = words[0] === 'ls' && proc.argv[1] === 'container' ? words.with(0, 'ps') : words;
    if (verb === 'ps') return list(cluster, proc, args);
    if (verb === 'exec') return exec(cluster, proc, args);
    if (['stop', 'kill', 'start', 'restart'].includes(verb)) return switchNodes(cluster, proc, verb, args);
    if (verb === 'help' || verb.startsWith('-') || OTHER_COMMANDS.split(' ').includes(verb)) {
      proc.note(SUMMARY);
      throw notSimulated(verb);
    }
    return complain(proc, `docker: unknown command: docker ${verb}\n\nRun 'docker --help' for more information`);
  };
}

function complain(proc: Process, text: string, exitCode = 1): number {
  proc.stderr.write(`${text}\n`);
  return exitCode;
}

function tooFewArguments(proc: Process, verb: string, least: string, usage: string): number {
  const advice = `See 'docker ${verb} --help' for more information`;
  return complain(
    proc,
    `docker: 'docker ${verb}' requires at least ${least}\n\nUsage:  docker ${verb} [OPTIONS] ${usage}\n\n${advice}`,
  );
}

function machineNamed({ world }: Cluster, proc: Process, name: string): MachineState | undefined {
  const machine = findMachine(world, name) ?? allMachines(world).find(({ id }) => name !== '' && id.startsWith(name));
  if (!machine) complain(proc, `Error response from daemon: No such container: ${name}`);
  return machine;
}

function fieldsOf(machine: MachineState, now: number): Record<string, string> {
  const since = durationInWords(now - machine.switchedAt);
  return {
    ID: machine.id.slice(0, 12),
    Image: `kindest/node:${KUBERNETES_VERSION}`,
    Command: '"/usr/local/bin/entr…"',
    RunningFor: `${durationInWords(now - machine.createdAt)} ago`,
    Status: machine.powered ? `Up ${since}` : `Exited (137) ${since} ago`,
    State: machine.powered ? 'running' : 'exited',
    Ports: machine.powered && machine.index === 0 ? `${SERVER.replace('https://', '')}->6443/tcp` : '',
    Names: machine.name,
  };
}

function list({ world }: Cluster, proc: Process, args: string[]): number {
  const { flags, operands } = parseOptions(args, 'aqf:F:', {
    long: { all: 'a', quiet: 'q', filter: 'f', format: 'F' },
  });
  if (operands.length > 0) return complain(proc, "docker: 'docker ps' accepts no arguments");
  const filter = flags.get('f') ?? 'name=';
  if (!filter.startsWith('name=')) throw notSimulated(`the filter ${filter}`);
  const rows = allMachines(world)
    .filter(({ name, powered }) => (powered || flags.has('a')) && name.includes(filter.slice('name='.length)))
    .map((machine) => fieldsOf(machine, world.now))
    .reverse();

  const everyColumn = Object.keys(COLUMNS).map((field) => `{{.${field}}}`);
  const format = flags.has('q') ? '{{.ID}}' : (flags.get('F') ?? `table ${everyColumn.join('\t')}`);
  const template = format.replace(/^table */, '').replaceAll('\\t', '\t');
  if (!template.includes('{{')) throw notSimulated(`the format ${format}`);
  const render = (fields: Record<string, string>): string =>
    `${template.replace(/\{\{ *\.?(.*?) *\}\}/g, (action, field: string) => {
      const value = own(fields, field);
      if (value === undefined) throw notSimulated(action);
      return value;
    })}\n`;
  if (!format.startsWith('table')) return print(proc, rows.map(render).join(''));
  return print(proc, alignTabs([{ ...COLUMNS, State: 'STATE' }, ...rows].map(render).join(''), 3, 10));
}

async function switchNodes(cluster: Cluster, proc: Process, verb: string, args: string[]): Promise<number> {
  const { operands } = parseOptions(args, verb === 'stop' || verb === 'restart' ? 't:' : '', {
    long: { time: 't', timeout: 't' },
  });
  if (operands.length === 0) return tooFewArguments(proc, verb, '1 argument', 'CONTAINER [CONTAINER...]');
  let exitCode = 0;
  for (const name of operands) {
    await proc.sleep(TIMING.dockerCall);
    const machine = machineNamed(cluster, proc, name);
    if (!machine) {
      exitCode = 1;
      continue;
    }
    if (verb !== 'start') cluster.nodes.stopNode(machine.name);
    if (verb === 'start' || verb === 'restart') cluster.nodes.startNode(machine.name);
    print(proc, `${name}\n`);
  }
  return exitCode;
}

async function exec(cluster: Cluster, proc: Process, args: string[]): Promise<number> {
  const long = { interactive: 'i', tty: 't', workdir: 'w' };
  const { flags, operands } = parseOptions(args, 'itw:', { long, ordered: true });
  const [name = '', program, ...rest] = operands;
  if (program === undefined) return tooFewArguments(proc, 'exec', '2 arguments', 'CONTAINER COMMAND [ARG...]');
  const [stdin, tty] = [flags.has('i'), flags.has('t')];
  if (stdin && tty && !proc.stdin.isTerminal) return complain(proc, 'the input device is not a TTY');
  const machine = machineNamed(cluster, proc, name);
  if (!machine) return 1;
  if (!machine.powered) return complain(proc, `Error response from daemon: container ${machine.id} is not running`);

  const nodeMachine = cluster.nodes.nodeMachine(machine.name);
  const cwd = flags.get('w') ?? '/';
  if (findProgram(nodeMachine, program, cwd, DEFAULT_PATH) === 'missing') {
    const why = program.includes('/')
      ? `stat ${program}: no such file or directory`
      : 'executable file not found in $PATH';
    const failure = `unable to start container process: exec: ${JSON.stringify(program)}: ${why}`;
    print(proc, `OCI runtime exec failed: exec failed: ${failure}: unknown\n`);
    return 127;
  }
  const env = new Map(Object.entries({ PATH: DEFAULT_PATH, HOSTNAME: machine.name, HOME: '/root' }));
  return runRemotely(proc, [program, ...rest], { machine: nodeMachine, env, cwd }, { stdin, tty });
}
