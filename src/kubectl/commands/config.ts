import { quote } from '../../cluster/go-format';
import type { Command, Invocation } from '../command';
import { loadKubeconfig } from '../connection';
import { sortedBy } from '../describe/description';
import { KubectlError, throwAll, UsageError } from '../errors';
import { helpText } from '../help';
import { kubeconfigObject, kubeconfigPath, readKubeconfig, writeKubeconfig, type Kubeconfig } from '../kubeconfig';
import { alignColumns } from '../printers/columns';
import { createPrinter, PRINT_FLAGS } from '../printers/print';

type Context = Kubeconfig['contexts'][number];

function read(call: Invocation): Kubeconfig {
  return readKubeconfig(call.proc.fs, kubeconfigPath(call));
}

function save(call: Invocation, changes: Partial<Kubeconfig>, confirmation: string): void {
  writeKubeconfig(call.proc.fs, { ...read(call), ...changes }, kubeconfigPath(call));
  call.proc.stdout.write(`${confirmation}\n`);
}

function contextNamed({ contexts }: Kubeconfig, name: string): Context | undefined {
  return contexts.find((context) => context.name === name);
}

async function wrongArguments(call: Invocation): Promise<KubectlError> {
  call.proc.stdout.write(await helpText(call.path));
  return new KubectlError(`Unexpected args: [${call.args.join(' ')}]`);
}

function minified(call: Invocation, config: Kubeconfig): Kubeconfig {
  const name = call.flags.string('context') || config['current-context'];
  if (!name) throw new KubectlError('current-context must exist in order to minify');
  const current = contextNamed(config, name);
  if (!current) throw new KubectlError(`cannot locate context ${name}`);
  const only = <T extends { name: string }>(entries: T[], kind: 'cluster' | 'user'): T[] => {
    const wanted = current.context[kind];
    const kept = entries.filter((entry) => entry.name === wanted);
    if (wanted && kept.length === 0) throw new KubectlError(`cannot locate ${kind} ${wanted}`);
    return kept;
  };
  const [clusters, users] = [only(config.clusters, 'cluster'), only(config.users, 'user')];
  return { clusters, users, contexts: [current], 'current-context': name };
}

function redacted(config: Kubeconfig): Kubeconfig {
  const hide = (fields: object): Record<string, unknown> =>
    Object.fromEntries(
      Object.entries(fields).map(([key, value]) => [
        key,
        key.endsWith('-data') ? 'DATA+OMITTED' : key === 'token' || key === 'password' ? 'REDACTED' : value,
      ]),
    );
  return {
    ...config,
    clusters: config.clusters.map(({ name, cluster }) => ({ name, cluster: hide(cluster) })),
    users: config.users.map(({ name, user }) => ({ name, user: hide(user) })),
  };
}

const view: Command = {
  path: 'config view',
  flags: [...PRINT_FLAGS, 'minify', 'raw', 'flatten'],
  run(call) {
    const { args, flags } = call;
    if (args.length > 0) throw new UsageError(call, `unexpected arguments: [${args.join(' ')}]`);
    const print = createPrinter(call);
    const config = flags.bool('minify') ? minified(call, loadKubeconfig(call)) : read(call);
    const shown = kubeconfigObject(flags.bool('raw') || flags.bool('flatten') ? config : redacted(config));
    // Unlike an API object, a kubeconfig keeps its own order of fields.
    if (flags.string('output') === 'json') call.proc.stdout.write(`${JSON.stringify(shown, null, 4)}\n`);
    else if (flags.string('output') === 'name') call.proc.stdout.write('config/<unknown>\n');
    else print(shown);
  },
};

const currentContext: Command = {
  path: 'config current-context',
  flags: [],
  run(call) {
    const name = read(call)['current-context'];
    if (!name) throw new KubectlError('current-context is not set');
    call.proc.stdout.write(`${name}\n`);
  },
};

const getContexts: Command = {
  path: 'config get-contexts',
  flags: ['output', 'no-headers'],
  run(call) {
    const { args, flags, proc } = call;
    const format = flags.string('output');
    if (format !== '' && format !== 'name')
      throw new KubectlError(
        `--output ${format} is not available in kubectl config get-contexts; resetting to default output format`,
      );
    const config = read(call);
    const chosen = config.contexts.filter(({ name }) => args.length === 0 || args.includes(name));
    const rows = sortedBy(chosen, ({ name }) => name).map(
      ({ name, context: { cluster = '', user = '', namespace = '' } }) =>
        format === 'name' ? [name] : [name === config['current-context'] ? '*' : ' ', name, cluster, user, namespace],
    );
    if (format === '' && !flags.bool('no-headers'))
      rows.unshift(['CURRENT', 'NAME', 'CLUSTER', 'AUTHINFO', 'NAMESPACE']);
    proc.stdout.write(alignColumns(rows));
    throwAll(
      args.filter((name) => !contextNamed(config, name)).map((name) => new KubectlError(`context ${name} not found`)),
    );
  },
};

function listing(section: 'clusters' | 'users'): Command {
  return {
    path: `config get-${section}`,
    flags: [],
    run(call) {
      const names = read(call)[section].map(({ name }) => name);
      call.proc.stdout.write(`${['NAME', ...names.sort()].join('\n')}\n`);
    },
  };
}

const useContext: Command = {
  path: 'config use-context',
  flags: [],
  async run(call) {
    const [name, ...extra] = call.args;
    if (name === undefined || extra.length > 0) throw await wrongArguments(call);
    if (name === '') throw new KubectlError('empty context names are not allowed');
    if (!contextNamed(read(call), name)) throw new KubectlError(`no context exists with the name: ${quote(name)}`);
    save(call, { 'current-context': name }, `Switched to context ${quote(name)}.`);
  },
};

const setContext: Command = {
  path: 'config set-context',
  flags: ['current', 'cluster', 'user', 'namespace'],
  async run(call) {
    const { args, flags } = call;
    if (args.length > 1) throw await wrongArguments(call);
    if (args[0] && flags.bool('current'))
      throw new KubectlError('you cannot specify both a context name and --current');
    if (!args[0] && !flags.bool('current'))
      throw new KubectlError('you must specify a non-empty context name or --current');
    const config = read(call);
    const name = args[0] || config['current-context'];
    if (!name) throw new KubectlError('no current context is set');

    const existing = contextNamed(config, name);
    const field = (key: keyof Context['context']): string =>
      flags.has(key) ? flags.string(key) : (existing?.context[key] ?? '');
    const context = { cluster: field('cluster'), user: field('user'), namespace: field('namespace') || undefined };
    const contexts = [...config.contexts.filter((other) => other !== existing), { name, context }];
    save(call, { contexts }, `Context ${quote(name)} ${existing ? 'modified' : 'created'}.`);
  },
};

const deleteContext: Command = {
  path: 'config delete-context',
  flags: [],
  async run(call) {
    const [name, ...extra] = call.args;
    if (name === undefined || extra.length > 0) return call.proc.stdout.write(await helpText(call.path));
    const config = read(call);
    const path = kubeconfigPath(call);
    if (!contextNamed(config, name)) throw new KubectlError(`cannot delete context ${name}, not in ${path}`);
    if (name === config['current-context'])
      call.proc.stderr.write(
        'warning: this removed your active context, use "kubectl config use-context" to select a different one\n',
      );
    save(
      call,
      { contexts: config.contexts.filter((context) => context.name !== name) },
      `deleted context ${name} from ${path}`,
    );
  },
};

const renameContext: Command = {
  path: 'config rename-context',
  flags: [],
  async run(call) {
    if (call.args.length !== 2) throw await wrongArguments(call);
    const [from, to] = call.args as [string, string];
    if (to === '') throw new KubectlError('You must specify a new non-empty context name');
    const config = read(call);
    const refusal = `cannot rename the context ${quote(from)}`;
    const path = kubeconfigPath(call);
    if (!contextNamed(config, from)) throw new KubectlError(`${refusal}, it's not in ${path}`);
    if (contextNamed(config, to))
      throw new KubectlError(`${refusal}, the context ${quote(to)} already exists in ${path}`);
    const renamed = (name: string): string => (name === from ? to : name);
    const contexts = config.contexts.map((entry) => ({ ...entry, name: renamed(entry.name) }));
    save(
      call,
      { contexts, 'current-context': renamed(config['current-context']) },
      `Context ${quote(from)} renamed to ${quote(to)}.`,
    );
  },
};

export const CONFIG_COMMANDS: readonly Command[] = [
  view,
  currentContext,
  getContexts,
  listing('clusters'),
  listing('users'),
  useContext,
  setContext,
  deleteContext,
  renameContext,
];
