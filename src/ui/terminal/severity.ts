// Programs write more than errors to stderr: kubectl puts "No resources found" and its warnings there too.

export type Severity = 'error' | 'warning' | 'info';

export interface Passage {
  severity: Severity;
  text: string;
}

const INTERRUPTED = 130;

/** Lines whose own text shows their severity. The exit code of a pipeline or a list may belong to another program. */
const KNOWN: [RegExp, Severity][] = [
  [/^(warning:|W\d{4} |Flag --\S+ has been deprecated)/i, 'warning'],
  [/^(No (resources|events) found|Defaulted container |Found \d+ pods, |Edit cancelled|If you don't see a )/, 'info'],
  [/^(error\b|E\d{4} |The \S+ ".*" is invalid|The connection to the server |command terminated with )/i, 'error'],
  // Such as "cat: notes: No such file or directory".
  [/^[a-z/][\w./-]*: \S/, 'error'],
];
const CONTINUATION = /^(\s|\* )/;

/** Cuts what a command wrote to stderr into runs of lines. Other lines are errors only if the command has failed. */
export function passagesOf(stderr: string, exitCode: number | undefined): Passage[] {
  const otherwise = exitCode && exitCode !== INTERRUPTED ? 'error' : 'info';
  const passages: Passage[] = [];
  for (const text of stderr.split(/(?<=\n)/)) {
    const last = passages.at(-1);
    const known = KNOWN.find(([pattern]) => pattern.test(text))?.[1];
    const severity = known ?? (last && CONTINUATION.test(text) ? last.severity : otherwise);
    if (last?.severity === severity) last.text += text;
    else passages.push({ severity, text });
  }
  return passages;
}
