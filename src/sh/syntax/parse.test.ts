import { expect, test } from 'vitest';
import { Bench } from '../testing';
import { isComplete, parse } from './parse';

test.each(
  [
    ['echo "a', "echo 'a", 'echo `a', 'echo $(a', 'echo ${a', 'echo $((1 +', 'a=(1', 'echo a \\'],
    ['a |', 'a &&', 'a || # b', 'a |\n\n', 'f()', 'f() {', '(', '{ a }', '[[ a &&'],
    ['if a', 'if a; then', 'if a; then b; else', 'for i in a', 'while a; do', 'case a in', 'case a in a) b;;'],
    ['cat <<E', 'cat <<E\na\n E', 'cat <<E |\na\nE', 'x=$(cat <<E\na\nE'],
  ].flat(),
)('%j asks for another line', (source) => expect(isComplete(source)).toBe(false));

test.each(['', 'echo a \\\\', 'echo a # \\', 'a &', 'cat <<E | cat\na\nE', 'cat <<-E\n\tE'])(
  '%j is complete',
  (source) => {
    expect(isComplete(source)).toBe(true);
    expect(parse(source).problem).toBeUndefined();
  },
);

// The token is the one that bash 5.2 names.
test.each([
  ['echo <pod>', 'newline'],
  ['echo > | cat', '|'],
  ['a | | b', '|'],
  ['a;;', ';;'],
  ['a &; b', ';'],
  ['echo (a)', 'a'],
  ['f(', 'newline'],
  ['echo {.items[?(@.a=="b")]}', '('],
  ['if a; fi', 'fi'],
  ['while a; done', 'done'],
  ['for i in a; echo; done', 'echo'],
  ['{ }', '}'],
  ['echo $(if)', ')'],
])('%j is an error at %s', (source, token) => {
  expect(parse(source).problem).toEqual({ kind: 'token', token, line: 1 });
  expect(isComplete(source)).toBe(true);
});

// Each output is what bash 5.2 printed.
test.each([
  ['echo {a} {a,{b,c}} {x{a,b}} {a\\,b} {"a,b"} {{a,b} {c..a}', '{a} a b c {xa} {xb} {a,b} {a,b} {a {b c b a\n'],
  ['x=~/a:~/b; echo $x ~ "~" \\~ a=~ --a=~ a~', '/home/a:/home/b /home ~ ~ a=/home --a=~ a~\n'],
  ['touch a1; i=a; echo [$i]1 \\[a]1 "[a]"1 a\\*', 'a1 [a]1 [a]1 a*\n'],
  ["x='a/b*c'; echo \"${x#*'/'}\" ${x/\\*/-} \"${u:-'a' \\b}\"", "b*c a/b-c 'a' \\b\n"],
  ['cat <<-E\n\t\\$a \\" `echo b` *\n\tE', '$a \\" b *\n'],
  ['echo `echo \\`echo a\\`` $( (echo b) )', 'a b\n'],
  ['echo a\necho $LINENO\nfi\necho b', 'a\n2\n'],
])('%j', async (script, stdout) => expect((await new Bench().run(script)).stdout).toBe(stdout));
