import { StatusError, type PatchType, type WriteOptions, type WriteResult } from '../../cluster/api/types';
import { quote } from '../../cluster/go-format';
import { TIMING } from '../../cluster/timing';
import { kindOf, type KubeObject } from '../../cluster/types';
import type { Invocation } from '../command';
import { isReportable, KubectlError } from '../errors';
import { logLine } from '../log-line';
import { forCreation, withLastApplied } from '../manifests/apply';
import type { ManifestObject } from '../manifests/parse';
import { createPrinter, outputFormat, PRINT_FLAGS, type Printer } from '../printers/print';

export const CHANGE_CAUSE = 'kubernetes.io/change-cause';
export const FILE_FLAGS = ['filename', 'kustomize', 'recursive'];

export const WRITE_FLAGS = [...PRINT_FLAGS, 'dry-run', 'field-manager'];

const TRUE = /^(1|t|T|true|True|TRUE)$/;
const FALSE = /^(0|f|F|false|False|FALSE)$/;

/** What the verbs that change things share: dry runs, validation, warnings, `--record` and the confirming line. */
export class Writer {
  readonly dryRun: 'none' | 'client' | 'server';
  /** Whether nothing is to be sent to the server. */
  readonly offline: boolean;
  readonly options: WriteOptions;
  private readonly formatted: Printer | undefined;
  private readonly said = new Set<string>();

  constructor(readonly call: Invocation) {
    const { flags } = call;
    this.dryRun = dryRunOf(call);
    this.offline = this.dryRun === 'client' || flags.bool('local');
    if (flags.bool('local') && this.dryRun === 'server')
      throw new KubectlError('cannot specify --local and --dry-run=server - did you mean --dry-run=client?');
    this.options = {
      manager: flags.string('field-manager') || 'kubectl',
      dryRun: this.dryRun === 'server',
      fieldValidation: validationOf(flags.string('validate')),
    };
    this.formatted = outputFormat(call) ? createPrinter(call) : undefined;
  }

  get dryRunSuffix(): string {
    return { none: '', client: ' (dry run)', server: ' (server dry run)' }[this.dryRun];
  }

  /** Prints `daemonset.apps/agent OPERATION`, or what `-o` asks for. `patch` and `taint` do not mark a dry run. */
  print(object: object, operation: string, { marksDryRun = true } = {}): void {
    (this.formatted ?? createPrinter(this.call, marksDryRun ? operation + this.dryRunSuffix : operation))(object);
  }

  /** Each warning is printed once, however many objects cause it. */
  warn(text: string): void {
    if (this.isNew(text)) this.call.proc.stderr.write(`Warning: ${text}\n`);
  }

  /** Makes a request and passes on what the server says about it, also when it refuses. */
  send<T extends WriteResult>(request: () => T): T {
    try {
      const result = request();
      for (const warning of result.warnings) this.warn(warning);
      for (const note of result.notes) if (this.isNew(note)) this.call.proc.note(note);
      if (this.dryRun === 'none') this.call.host.touched?.(result.object);
      return result;
    } catch (error) {
      if (error instanceof StatusError) for (const warning of error.warnings) this.warn(warning);
      throw error;
    }
  }

  create(body: ManifestObject): ManifestObject {
    const object = this.recorded(this.call.flags.bool('save-config') ? withLastApplied(body) : body);
    return this.offline ? object : this.send(() => this.call.api.create(forCreation(object), this.options)).object;
  }

  patch(object: ManifestObject, type: PatchType, patch: unknown, options: Partial<WriteOptions> = {}): KubeObject {
    const [kind, { namespace, name = '' }] = [kindOf(object), object.metadata];
    return this.send(() => this.call.api.patch(kind, namespace, name, type, patch, { ...this.options, ...options }))
      .object;
  }

  /** The object with this command line as its change cause, if `--record` asks for that. */
  recorded<T extends ManifestObject>(object: T): T {
    if (!this.call.flags.bool('record')) return object;
    const annotations = { ...object.metadata.annotations, [CHANGE_CAUSE]: commandLine(this.call) };
    return { ...object, metadata: { ...object.metadata, annotations } };
  }

  /** `--record` for the verbs that write it in a request of its own. */
  recordAfterwards(object: KubeObject): KubeObject {
    if (!this.call.flags.bool('record')) return object;
    return this.patch(object, 'merge', { metadata: { annotations: { [CHANGE_CAUSE]: commandLine(this.call) } } });
  }

  /**
   * Acts on each item, carrying on past failures, and gives those. Controllers get the time of a request
   * between two items, as they do to give a new namespace its service account.
   */
  async each<T>(
    items: readonly T[],
    act: (item: T) => void | Promise<void>,
    pause: number = TIMING.kubectlRequest,
  ): Promise<Error[]> {
    const errors: Error[] = [];
    for (const [index, item] of items.entries()) {
      if (index > 0 && pause > 0 && !this.offline) await this.call.proc.sleep(pause);
      try {
        await act(item);
      } catch (error) {
        if (!isReportable(error)) throw error;
        errors.push(error);
      }
    }
    return errors;
  }

  private isNew(text: string): boolean {
    return !this.said.has(text) && Boolean(this.said.add(text));
  }
}

function logWarning({ proc }: Invocation, origin: string, text: string): void {
  proc.stderr.write(logLine('W', proc.now(), origin, text));
}

/** Reads a flag that once was a boolean and still accepts one. */
export function legacyBoolean(value: string): boolean | undefined {
  return TRUE.test(value) ? true : FALSE.test(value) ? false : undefined;
}

function dryRunOf(call: Invocation): Writer['dryRun'] {
  const value = call.flags.has('dry-run') ? call.flags.string('dry-run') : 'none';
  if (value === 'none' || value === 'client' || value === 'server') return value;
  if (value === 'unchanged') {
    logWarning(call, 'helpers.go:731', '--dry-run is deprecated and can be replaced with --dry-run=client.');
    return 'client';
  }
  const enabled = legacyBoolean(value);
  if (enabled === undefined)
    throw new KubectlError(`Invalid dry-run value (${value}). Must be "none", "server", or "client".`);
  const meaning = enabled ? 'client' : 'none';
  const advice = `--dry-run=${value} is deprecated (boolean value) and can be replaced with --dry-run=${meaning}.`;
  logWarning(call, enabled ? 'helpers.go:745' : 'helpers.go:748', advice);
  return meaning;
}

/** A verb without `--validate` gets the server's default, which is to warn. */
function validationOf(value: string): WriteOptions['fieldValidation'] {
  if (value === '' || value === 'warn') return 'Warn';
  if (value === 'strict' || TRUE.test(value)) return 'Strict';
  if (value === 'ignore' || FALSE.test(value)) return 'Ignore';
  throw new KubectlError(
    `invalid - validate option ${quote(value)}; must be one of: strict (or true), warn, ignore (or false)`,
  );
}

function commandLine({ path, args, flags }: Invocation): string {
  return ['kubectl', path, ...args, ...flags.given().map(([name, value]) => `--${name}=${value}`)].join(' ');
}
