// Generated names, ages and times depend on the route that a learner took, so a quote cannot fix them.
const VARYING: [RegExp, string][] = [
  [/-[456789bcdf]{7,10}\b/g, '-HASH'],
  [/-[bcdfghjklmnpqrstvwxz2456789]{5}(?![a-z0-9])/g, '-xxxxx'],
  [/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z/g, 'TIME'],
  [/(?<=^| {2}|\()(\d+[dhms]){1,2}(?= {2}|$| ago\)| \(x)/gm, 'AGE'],
  [/ \(x\d+ over \w+\)/g, ''],
  [/\b(10\.244\.\d+)\.\d+\b/g, '$1.N'],
  [/(?<=\S) +/g, ' '],
];

/** A line of its own that stands for lines left out. */
const GAP = '…';

function linesOf(text: string): string[] {
  const masked = VARYING.reduce((result, [pattern, mask]) => result.replace(pattern, mask), text);
  return masked
    .trimEnd()
    .split('\n')
    .map((line) => line.trimEnd());
}

/** Whether a quote in a lesson's prose is what a command printed. Rows that name Pods may come in any order. */
export function quoteMatches(quote: string, printed: string): boolean {
  const order = (lines: string[]): string[] => {
    const pods = lines.filter((line) => line.includes('-xxxxx')).sort();
    return lines.map((line) => (line.includes('-xxxxx') ? (pods.shift() ?? line) : line));
  };
  const escape = (line: string): string => line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const pattern = order(linesOf(quote)).map((line) => (line.trim() === GAP ? '(.*\\n)*' : `${escape(line)}\\n`));
  return new RegExp(`^${pattern.join('')}$`).test(`${order(linesOf(printed)).join('\n')}\n`);
}
