/** Leaves a loop, a function or the shell. It is not an Error, because a stack trace would cost more than the jump. */
export class Jump {
  constructor(
    readonly kind: 'break' | 'continue' | 'return' | 'exit' | 'interrupt',
    /** The number of loops to leave, or the exit status. */
    readonly value: number,
  ) {}
}

/** A failed expansion or assignment. It abandons the command line, and if `fatal` ends a script. */
export class ShellError extends Error {
  constructor(
    message: string,
    readonly fatal = false,
  ) {
    super(message);
  }
}
