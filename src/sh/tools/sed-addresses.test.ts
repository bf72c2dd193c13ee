import { expect, test } from 'vitest';
import { Bench } from '../testing';

// As GNU sed prints them.
test.each([
  [`-E '/a|b/d'`, 'c (x) /'],
  [`'/a|b/d'`, 'a b c aa (x) /'],
  [`-r -n '/^(a|b)$/p'`, 'a b'],
  [`-nE '/^a{2}/p'`, 'aa'],
  [`-E -e '/^a$|^b/d' -e '/c|x/d'`, 'aa a|b /'],
  [`-E '/a\\|b/d; /\\(x\\)/d'`, 'a b c aa /'],
  [`-E '/[(|]/d'`, 'a b c aa /'],
  [`-E '/^(b|z)/,/a+/d'`, 'a a|b (x) /'],
  [`-E 's#/#(a|b)/#; /c|z/s/(c)/\\1+/'`, 'a b c+ aa a|b (x) (a|b)/'],
  [`-E '/c|z/a x/a|b/y'`, 'a b c x/a|b/y aa a|b (x) /'],
])('sed %s', async (args, lines) => {
  const { stdout } = await new Bench().run(`printf 'a\\nb\\nc\\naa\\na|b\\n(x)\\n/\\n' | sed ${args}`);
  expect(stdout).toBe(`${lines.replaceAll(' ', '\n')}\n`);
});
