import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, labAt, ROOT, test } from './cli/program';

const read = (path: string) => readFileSync(path, 'utf8');
const replaceIn = (path: string, from: string, to: string) => writeFileSync(path, read(path).replace(from, to));
const idsIn = (index: string) => JSON.parse(index).map(({ id }) => id);

test('prints its help and version', ({ scratch }) => {
  expect(scratch.run('--version').stdout).toBe(`${JSON.parse(read(join(ROOT, 'package.json'))).version}\n`);
  const overview = scratch.run('--help').stdout;
  for (const command of ['serve', 'new', 'check', 'build', 'preview', 'replay']) {
    expect(overview).toContain(`\n  ${command} `);
    expect(scratch.run(command, '-h')).toMatchObject({ status: 0, stdout: expect.stringContaining(`lab ${command} `) });
  }
});

test('refuses misuse with its cause and an exit code, and loses nothing', async ({ scratch }) => {
  mkdirSync(scratch.path('full'));
  writeFileSync(scratch.path('full/notes.txt'), 'mine');
  scratch.run('new', 'two/a');
  scratch.run('new', 'two/b');
  const { port } = new URL((await scratch.serve('--port 0')).url);

  for (const [args, status, cause] of [
    ['sevre', 2, '"sevre" is no command or folder'],
    ['--bogus', 2, "Unknown option '--bogus'"],
    ['serve --port', 2, 'argument missing'],
    ['serve --port 70000', 2, 'from 0 to 65535'],
    ['serve a b', 2, "Unexpected argument 'b'"],
    [`serve --port ${port}`, 1, 'address already in use'],
    [`serve two/a --port ${port}`, 1, 'address already in use'],
    ['serve missing', 1, 'There is no folder missing'],
    ['new', 2, 'Name the folder'],
    ['new full', 1, 'full is not empty'],
    ['new full/notes.txt', 1, 'is a file'],
    ['new full/notes.txt/a', 1, 'not a directory'],
    ['new copy --from day20', 1, 'The lessons are: day-20, desired-one'],
    ['build --out site --logo full/notes.txt', 1, 'The logo full/notes.txt is not a PNG'],
    ['serve --title=', 2, '--title takes'],
    ['check full', 1, 'There is no lesson.yaml in full'],
    ['check two/a/lesson.yaml', 1, 'is a file'],
    ['build', 2, '--out'],
    ['build --out a.zip', 2, 'add --scorm'],
    ['build --out full', 1, 'full is not empty'],
    ['build two/a --out two/a', 1, 'is not empty'],
    ['build --out .', 1, 'is not empty'],
    ['build --out full/notes.txt', 1, 'is a file'],
    ['build --out full/notes.txt --scorm', 1, 'is not an earlier SCORM zip'],
    ['build two --out a.zip --scorm', 1, 'Choose it with --lesson: a, b'],
    ['build --out a.zip --scorm --lesson none', 1, 'The lessons are: day-20'],
    ['build --out a.zip --scorm --lesson playground', 1, 'has no task or quiz'],
    ['build --out a.zip --scorm --assignment 1-abc --steps a', 2, 'leave out --steps'],
    ['replay', 2, 'at least one scenario'],
    ['replay full/notes.txt missing.sh', 1, 'missing.sh cannot be read: no such file'],
  ] as const) {
    const result = scratch.run(...args.split(' '));
    expect.soft(result, args).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(cause) });
    expect.soft(result.stderr, args).not.toMatch(/^\s+at /m);
  }
  expect(read(scratch.path('full/notes.txt'))).toBe('mine');
  expect(readdirSync(scratch.folder).sort()).toEqual(['full', 'two']);
});

test('replays a scenario that was saved on Windows', ({ scratch }) => {
  writeFileSync(scratch.path('a.sh'), '\uFEFFN=$(kubectl get nodes -o name | wc -l)\r\n#---\r\necho $N\r\nfalse\r\n');
  expect(JSON.parse(scratch.run('replay', 'a.sh').stdout).steps[1]).toEqual({ stdout: '3\n', stderr: '', exitCode: 1 });
});

test('previews a change on a dump that PowerShell saved, and refuses a table', ({ scratch }) => {
  const folder = join(ROOT, 'e2e/dumps/gpu-pool-is-full');
  const preview = () => scratch.run('preview', '--cluster', 'dump.txt', join(folder, 'change.yaml'), '-o', 'json');
  writeFileSync(
    scratch.path('dump.txt'),
    `\uFEFF${read(join(folder, 'dump.txt')).replaceAll('\n', '\r\n')}`,
    'utf16le',
  );
  const { status, stdout, stderr } = preview();
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^Imported 3 nodes/)]);
  expect(JSON.parse(stdout).daemonSets).toMatchObject([
    { outcome: 'stalls', status: JSON.parse(read(join(folder, 'after.json'))) },
  ]);

  writeFileSync(scratch.path('dump.txt'), 'NAME     STATUS\nworker   Ready\n');
  expect(preview()).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('This is a table') });
});

test('replays to the same bytes with its caches as without them', ({ scratch }) => {
  cpSync(join(ROOT, 'lib'), scratch.path('lib'), { recursive: true, filter: (path) => !/\.cache|types$/.test(path) });
  cpSync(join(ROOT, 'package.json'), scratch.path('package.json'));
  const replay = () => scratch.shell(`"${process.execPath}" lib/main.js replay "${ROOT}e2e/recordings/own/jobs.sh"`);
  const first = replay();
  expect(first).toContain('job.batch/');
  expect(readdirSync(scratch.path('lib')).filter((name) => name.endsWith('.cache'))).toHaveLength(2);
  expect(replay()).toBe(first);
});

test('builds a site, and replaces only its own files when it builds again', ({ scratch }) => {
  scratch.run('new', 'mine');
  expect(scratch.run('check', 'mine')).toMatchObject({
    status: 0,
    stdout: 'mine: 3 steps, 5 routes played, 0 problems\n',
  });
  scratch.run('build', 'mine', '--out', 'site');
  expect(idsIn(read(scratch.path('site/lessons/index.json'))).slice(0, 2)).toEqual(['mine', 'day-20']);

  writeFileSync(scratch.path('site/CNAME'), 'lab.example');
  scratch.run('build', 'mine', '--out', 'site', '--no-built-in');
  expect(idsIn(read(scratch.path('site/lessons/index.json')))).toEqual(['mine']);
  expect(existsSync(scratch.path('site/lessons/day-20.json'))).toBe(false);
  expect(read(scratch.path('site/CNAME'))).toBe('lab.example');

  replaceIn(scratch.path('mine/lesson.yaml'), 'minutes', 'minuts');
  expect(scratch.run('build', 'mine', '--out', 'site')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^mine.lesson.yaml:3: /),
  });
  expect(existsSync(scratch.path('site/lessons/mine.json'))).toBe(true);
});

test('builds a SCORM zip whose manifest lists its files and launches its lesson', async ({ scratch, page }) => {
  scratch.run('new', 'mine');
  replaceIn(scratch.path('mine/lesson.yaml'), 'My first lesson', 'Q&A <é>');
  // The second build replaces the first.
  expect(scratch.run('build', '--scorm', '--out', 'a.zip').stdout).toContain('day-20');
  expect(scratch.run('build', 'mine', '--scorm', '--out', 'a.zip').status).toBe(0);

  const { 'imsmanifest.xml': xml, ...files } = unzipSync(readFileSync(scratch.path('a.zip')));
  const manifest = await page.evaluate((text) => {
    const parsed = new DOMParser().parseFromString(text, 'application/xml');
    const hrefs = (tag: string) => [...parsed.querySelectorAll(tag)].map((each) => each.getAttribute('href'));
    return { title: parsed.querySelector('title')?.textContent, launch: hrefs('resource'), files: hrefs('file') };
  }, strFromU8(xml));
  expect(manifest).toEqual({ title: 'Q&A <é>', launch: ['index.html?lesson=mine&scorm=1'], files: Object.keys(files) });
  expect(idsIn(strFromU8(files['lessons/index.json']))).toEqual(['mine']);
  expect(manifest.files).not.toContain('sw.js');
  expect(strFromU8(files['index.html'])).not.toContain('offline');
});

test("serve follows an author's changes and mistakes", async ({ scratch, page }) => {
  scratch.run('new', 'mine');
  const server = await scratch.serve('mine --port 0');
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?lesson=mine$/);
  const lab = labAt(page, server.url);
  const step = scratch.path('mine/steps/01-predict.md');
  const alert = page.getByRole('alert').filter({ hasText: 'The lesson has mistakes' });
  await lab.open('mine');
  await lab.terminal.run('kubectl create namespace kept');
  await lab.saved();

  await test.step('rewording keeps the cluster', async () => {
    await lab.reload();
    await expect(lab.terminal.log).toContainText('namespace/kept created');
    replaceIn(step, 'How many Pods?', 'Reworded');
    await expect(lab.guide.title).toHaveText('Reworded');
    await expect(lab.terminal.log).toContainText('namespace/kept created');
  });

  await test.step('a mistake is shown until it is put right', async () => {
    replaceIn(step, 'focus:', '<b>:');
    await expect(alert).toContainText('01-predict.md:3: there is no setting "<b>"');
    await expect.poll(server.printed).toContain('01-predict.md:3: ');
    await expect(lab.guide.title).toHaveText('Reworded');
    replaceIn(step, '<b>:', 'focus:');
    await expect(alert).toBeHidden();
  });

  await test.step('saved work does not hide a changed file', async () => {
    const reloaded = page.waitForEvent('load');
    replaceIn(scratch.path('mine/files/agent.yaml'), '1.36', '1.37');
    await reloaded;
    await lab.ready();
    expect(await lab.terminal.run('grep image agent.yaml')).toContain('busybox:1.37');
  });

  await test.step('the folder may go and come back', async () => {
    rmSync(scratch.path('mine'), { recursive: true });
    await expect(alert).toBeVisible();
    scratch.run('new', 'mine');
    await expect(lab.guide.title).toHaveText('How many Pods?');
  });
});
