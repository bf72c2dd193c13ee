import type { Cluster } from '../cluster/cluster';
import { quote } from '../cluster/go-format';
import { TIMING } from '../cluster/timing';
import { noteAlternative } from '../sh/instead';
import { downloadedTool } from '../sh/tools/load';
import type { Process, Program } from '../sh/types';
import type { Command, Invocation, KubectlHost } from './command';
import { allCommands, COMMON_COMMANDS } from './commands';
import { connect, currentContext, CONNECTION_FLAGS } from './connection';
import { formatError, isReportable, KubectlError, NotSimulatedError, PlainError, UsageError } from './errors';
import { FlagError, ParsedFlags } from './flags/parse';
import { findCommand, firstOperand, flagsOf, ROOT, type CommandSpec } from './flags/specs';
import { helpText, unknownCommand } from './help';
import { serverOf, type Server } from './server';

export function createKubectl(cluster: Cluster, host: KubectlHost): Program {
  const server = serverOf(cluster);
  return async (proc) => {
    await proc.sleep(TIMING.kubectlCall);
    const remarks: (() => void)[] = [];
    let exitCode: number;
    try {
      exitCode = (await dispatch(proc, server, host, remarks)) ?? 0;
    } catch (error) {
      if (!isReportable(error)) throw error;
      proc.stderr.write(formatError(error));
      await noteAlternative(proc, error.message, () => import('./alternatives'));
      exitCode = error instanceof KubectlError ? error.exitCode : 1;
    }
    for (const remark of remarks) remark();
    return exitCode;
  };
}

async function dispatch(
  proc: Process,
  server: Server,
  host: KubectlHost,
  remarks: (() => void)[],
): Promise<number | void> {
  const { spec, words } = findCommand(proc.argv.slice(1));
  const unknown = spec === ROOT ? words[firstOperand(ROOT, words)] : undefined;
  if (unknown !== undefined) {
    // kubectl takes a word that it does not know for the name of a plugin.
    if (words[0]!.startsWith('-'))
      throw new PlainError(`Error: flags cannot be placed before plugin name: ${words[0]}`);
    throw unknownCommand(unknown);
  }

  const flags = parseFlags(spec, words);
  for (const { name, deprecated } of spec.flags)
    if (deprecated && flags.has(name)) proc.stderr.write(`Flag --${name} has been deprecated, ${deprecated}\n`);
  if (flags.bool('help') || spec === ROOT) return proc.stdout.write(await helpText(spec.path));

  const isCalled = ({ path }: Command): boolean => path === spec.path;
  const command = COMMON_COMMANDS.find(isCalled) ?? (await allCommands()).find(isCalled);
  if (!command) return runGroup(proc, spec, flags.args);
  checkFlags(spec, command, flags);

  // The built-in roles are large, so they are fetched only by a command that may meet them.
  const meetsRoles =
    ['as', 'as-group', 'as-uid'].some((name) => flags.has(name)) ||
    /^auth |\b(cluster)?role/i.test([spec.path, ...flags.args].join(' '));
  const reached = meetsRoles
    ? (await downloadedTool(import('./impersonation'))).withAccessControl(server, flags)
    : server;

  let namespace: string | undefined;
  const call: Invocation = {
    proc,
    server: reached,
    host,
    flags,
    path: spec.path,
    args: flags.args,
    argsBeforeDash: flags.argsBeforeDash,
    afterwards: (remark) => void remarks.push(remark),
    // Both are lazy, so that what needs no server works while it is down or the kubeconfig is broken.
    get namespace() {
      return (namespace ??= currentContext(call).namespace);
    },
    get api() {
      return connect(call);
    },
  };
  return command.run(call);
}

function parseFlags(spec: CommandSpec, words: string[]): ParsedFlags {
  try {
    return new ParsedFlags(flagsOf(spec), words);
  } catch (error) {
    if (!(error instanceof FlagError)) throw error;
    throw new KubectlError(`${error.message}\nSee '${`kubectl ${spec.path}`.trimEnd()} --help' for usage.`);
  }
}

function checkFlags(spec: CommandSpec, command: Command, flags: ParsedFlags): void {
  const missing = spec.flags.filter(({ name, required }) => required && !flags.has(name));
  if (missing.length > 0)
    throw new KubectlError(`required flag(s) ${missing.map(({ name }) => quote(name)).join(', ')} not set`);
  for (const flag of flagsOf(spec).filter(({ name }) => flags.has(name))) {
    const global = ROOT.flags.includes(flag) && CONNECTION_FLAGS.includes(flag.name);
    if (!global && !command.flags.includes(flag.name) && flags.string(flag.name) !== flag.default)
      throw new NotSimulatedError(`the flag --${flag.name} of "kubectl ${spec.path}"`);
  }
}

/** A command with nothing of its own to run: either it only groups others, or the lab lacks it. */
async function runGroup(proc: Process, spec: CommandSpec, args: string[]): Promise<number> {
  if (!(await allCommands()).some(({ path }) => path.startsWith(`${spec.path} `)))
    throw new NotSimulatedError(`"kubectl ${spec.path}"`);
  if (args.length > 0) throw new UsageError(spec, `unknown command ${quote(args.join(' '))}`);
  (spec.path === 'rollout' ? proc.stdout : proc.stderr).write(await helpText(spec.path));
  return 1;
}
