// just-bash's awk draws unseeded numbers in `rand()`, reads the wall clock in `srand()` and has no `systime()`. It has
// no option for any of them, so calls to them are renamed to functions that are added to the program.

const MODULUS = 2147483647;
/** A string, a comment, a name or number, or one operator. */
const TOKEN = /"(?:\\[^]|[^"\\\n])*"?|#.*|[\w.]+|\+\+|--|\\\n|[^]/y;
const PATTERN = /\/(?:\\[^]|\[\^?\]?(?:\[:\w+:\]|\\[^]|[^\]\\\n])*\]|[^/\\\n])*\/?/y;
const BEFORE_PATTERN = new Set(['print', 'printf', 'return', 'exit', 'do', 'else', 'in']);
const BEFORE_CONDITION = new Set(['if', 'while', 'for']);

/** Splits a program so that each string, pattern and comment is one token. Joined, the tokens are the program. */
export function tokensOf(program: string): string[] {
  const tokens: string[] = [];
  /** For each open parenthesis, whether it holds a condition, which a statement follows. */
  const open: boolean[] = [];
  // After a value a slash divides. Anywhere else it starts a pattern.
  let [previous, isAfterValue] = ['', false];
  for (let at = 0; at < program.length;) {
    const reader: RegExp = program[at] === '/' && !isAfterValue ? PATTERN : TOKEN;
    reader.lastIndex = at;
    const token: string = reader.exec(program)![0];
    tokens.push(token);
    at += token.length;
    if (/^([ \t\r#]|\\\n)/.test(token)) continue;
    if (token === '(') open.push(BEFORE_CONDITION.has(previous));
    if (token === ')') isAfterValue = !open.pop();
    else isAfterValue = reader === PATTERN || (/^([\w."\]]|\+\+|--)/.test(token) && !BEFORE_PATTERN.has(token));
    previous = token;
  }
  return tokens;
}

/** The index of the first token after `index` that is not a blank. */
export function nextAfter(tokens: string[], index: number): number {
  let next = index + 1;
  while (tokens[next] === ' ' || tokens[next] === '\t') next++;
  return next;
}

function definitions(now: number): Map<string, string> {
  const [seconds, start] = [Math.floor(now / 1000), (now % 1e9) + 1];
  const next = `(__state ? __state : ${start}) * 16807 % ${MODULUS}`;
  // Small seeds would all begin with a number near zero, so they are spread out first.
  const spread = `(int(seed < 0 ? -seed : seed) % ${MODULUS} * 48271 + 123456789) % ${MODULUS - 1} + 1`;
  return new Map([
    ['rand', `function __rand() { __state = ${next}; return __state / ${MODULUS} }`],
    [
      'srand',
      `function __srand(seed, earlier) { earlier = __seed + 0; __seed = seed == "" ? ${seconds} : seed; ` +
        `__state = seed == "" ? ${start} : ${spread}; return earlier }`,
    ],
    ['systime', `function __systime() { return ${seconds} }`],
  ]);
}

/** The program with `rand`, `srand` and `systime` following the virtual time `now`. */
export function onVirtualClock(program: string, now: number): string {
  if (!/rand|systime/.test(program)) return program;
  const functions = definitions(now);
  const tokens = tokensOf(program);
  const used = new Set<string>();
  for (const [index, token] of tokens.entries()) {
    const definition = functions.get(token);
    if (!definition) continue;
    const next = nextAfter(tokens, index);
    if (tokens[next] !== '(') continue;
    // Only a built-in function may have a space before its parenthesis.
    tokens.fill('', index, next)[index] = `__${token}`;
    used.add(definition);
  }
  return [tokens.join(''), ...used].join('\n');
}
