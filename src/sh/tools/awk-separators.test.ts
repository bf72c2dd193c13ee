import { expect, test } from 'vitest';
import { Bench } from '../testing';

test.each([
  ['a.b.c', `-F. '{print NF, $2, $1 FS $3}'`, '3 b a.c\n'],
  ['a|b|c', `-F '|' '{print $2}'`, 'b\n'],
  ['a$b', `-F'$' '{print $2}'`, 'b\n'],
  ['a^b', `-F^ '{print $2}'`, 'b\n'],
  ['a.b,c', `-F'[.,]' '{print NF}'`, '3\n'],
  ['a  b', `'FS == " " {print $2, "FS"}'`, 'b FS\n'],
  ['a:b', `-v FS=: -v OFS='\\t' -v ORS='"' '{print $1, $2}'`, 'a\tb"'],
  ['a.b.c', `'BEGIN {FS = OFS = "."} {$2 = "x"; print}'`, 'a.x.c\n'],
  ['a|b', `'BEGIN {OFS=FS=substr("|", 1, 1) # why\n} {print $2, $1}'`, 'b|a\n'],
  ['a.b', `-F. '{split($0, parts, FS); print parts[2]}'`, 'b\n'],
  ['a.b', `-F. '{print split(tolower($0), parts), parts[2]}'`, '2 b\n'],
])('%s through awk %s', async (input, args, stdout) =>
  expect(await new Bench().run(`echo '${input}' | awk ${args}`)).toMatchObject({ stdout, stderr: '' }),
);

test('another record separator is refused, not ignored', async () => {
  const { stdout, stderr } = await new Bench().run(`echo 'a;b' | awk -v RS=';' '{print}'`);
  expect([stdout, stderr]).toEqual(['', expect.stringContaining('RS is not simulated')]);
});
