import { StatusError } from '../cluster/api/types';

/** A failure on kubectl's own side, printed as `error: message`. */
export class KubectlError extends Error {
  constructor(
    message: string,
    readonly exitCode = 1,
  ) {
    super(message);
  }
}

/** Printed exactly as it is, without `error: `. An empty message prints nothing. */
export class PlainError extends KubectlError {}

/** A mistake in the arguments, which points to the command's help. */
export class UsageError extends KubectlError {
  constructor(call: { path: string }, message: string) {
    super(`${message}\nSee 'kubectl ${call.path} -h' for help and examples`);
  }
}

/** Something that real kubectl does and the lab does not. */
export class NotSimulatedError extends KubectlError {
  constructor(what: string) {
    super(`${what} is not simulated in this lab`);
  }
}

/** Several failures of one command, printed a line each. */
export class ErrorList extends KubectlError {
  constructor(readonly errors: readonly Error[]) {
    super(errors.map(messageInList).join('\n'));
  }
}

/** Whether kubectl reports this, as opposed to a signal or a fault that must pass through. */
export function isReportable(error: unknown): error is KubectlError | StatusError {
  return error instanceof KubectlError || error instanceof StatusError;
}

export function isNotFound(error: unknown): boolean {
  return error instanceof StatusError && error.reason === 'NotFound';
}

/** For a read whose failure kubectl passes over. */
export function unlessForbidden<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof StatusError && error.reason === 'Forbidden') return undefined;
    throw error;
  }
}

/** Ends a command that carried on past its failures. Does nothing if there were none. */
export function throwAll(errors: readonly Error[]): void {
  if (errors.length > 0) throw errors.length === 1 ? errors[0] : new ErrorList(errors);
}

/** The file that an object came from and what was being done to it: `error when creating "agent.yaml"`. */
export interface ErrorSource {
  verb: string;
  name: string;
}

export function withSource(error: Error, { verb, name }: ErrorSource): Error {
  if (name === '') return error;
  const message = `error when ${verb} ${JSON.stringify(name)}: ${error.message}`;
  if (error instanceof StatusError) return new StatusError(error.code, error.reason, message, error.details);
  return new KubectlError(message);
}

/** What kubectl writes to stderr as it exits with this error, final newline included. */
export function formatError(error: Error, source?: ErrorSource): string {
  const text = fatalMessage(source ? withSource(error, source) : error);
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}

function fatalMessage(error: Error): string {
  if (error instanceof ErrorList) return error.errors.length === 1 ? fatalMessage(error.errors[0]!) : error.message;
  if (error instanceof StatusError) return error.reason === 'Invalid' ? invalidMessage(error) : messageInList(error);
  return error instanceof PlainError || error.message.startsWith('error: ') ? error.message : `error: ${error.message}`;
}

function messageInList(error: Error): string {
  if (!(error instanceof StatusError)) return error.message;
  // The lab's own refusals must not look as if they came from the API server.
  if (error.reason === 'NotSimulated' || error.reason === 'LimitExceeded') return `error: ${error.message}`;
  if (error.reason === 'Unauthorized') return `error: You must be logged in to the server (${error.message})`;
  return `Error from server${error.reason && ` (${error.reason})`}: ${error.message}`;
}

function invalidMessage({ message, details: { kind = '', name = '', causes = [] } }: StatusError): string {
  const lines = [...new Set(causes.map((cause) => `${cause.field}: ${cause.message}`))];
  const subject = kind || name ? `The ${kind} ${JSON.stringify(name)} is invalid` : 'The request is invalid';
  if (lines.length === 0) return kind || name || !message ? subject : `${subject}: ${message}`;
  return lines.length === 1
    ? `${subject}: ${lines[0]}\n`
    : `${subject}: \n${lines.map((line) => `* ${line}\n`).join('')}`;
}
