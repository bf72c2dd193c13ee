import { expect, test } from 'vitest';
import { Headless } from './headless';
import { LEARNER, SHELL } from './saved-shell';

const reopen = (lab: Headless) => Headless.restore(lab.cluster.world.snapshot());

// Each text is what a release that printed functions with just-bash put in its saves.
test.each([
  ['f() { sleep 1 &; }', ''],
  ['f() { { echo a &; }\nwait; }', 'a\n'],
  ['f() { [ \\! -f x \\] && echo \\{.items[*].a\\} "$1" a\\#b 2>& 1; }', '{.items[*].a} one a#b\n'],
  [
    'f() { case $1 in\none | two)\necho "&; }"\n;;\nesac\nfor ((i = 0; i < 2; i++)); do\necho $i\ndone; }',
    '&; }\n0\n1\n',
  ],
  ['f() { cat <<E\na $1 \\$y\nE\necho z; }', 'a one $y\nz\n'],
  ["f() { cat <<'EOF'\na $1\nEOF | tr a b && echo k; }", 'b $1\nk\n'],
  ['f() { cat <<-E\n\ta\nE\ncat <<F\nb\nF; }', 'a\nb\n'],
])('a function saved as %j runs, and is saved again', async (source, stdout) => {
  const lab = await Headless.create();
  await lab.run("alias g='f one'");
  const table = lab.cluster.world.table(SHELL);
  table.set(LEARNER, { ...table.get(LEARNER)!, functions: [source] });
  const opened = await reopen(lab);
  expect(await opened.run('g')).toEqual({ stdout, stderr: '', exitCode: 0 });
  expect(await (await reopen(opened)).run('g')).toEqual({ stdout, stderr: '', exitCode: 0 });
});

test.each([
  ['function f { local a=("${1%% *}" c); echo "${a[@]}" ${1: -1}; }', 'x c z\n'],
  ['f () { cat <<EOF | tr x X; }\n$1\nEOF', 'X y z\n'],
  ['f() {\n  # a comment\n  echo $( (echo "$1") )\n}', 'x y z\n'],
])('the function %j outlasts its command line and a restore', async (source, stdout) => {
  const lab = await Headless.create();
  await lab.run(source);
  expect(await (await reopen(lab)).run('f "x y z"')).toEqual({ stdout, stderr: '', exitCode: 0 });
});
