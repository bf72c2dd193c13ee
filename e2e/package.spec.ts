import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { expect, labAt, ROOT, test, type Scratch } from './cli/program';

const INSTALL = 'npm install --prefix . --prefer-offline --no-audit --no-fund';
const NOT_SOURCE = ['.git', 'node_modules', 'dist', 'lib', 'test-results'];
const installed = (scratch: Scratch, path: string) => scratch.path(`node_modules/daemonset-lab/${path}`);

async function expectWorkingLab(scratch: Scratch, page: Page) {
  expect(readdirSync(scratch.path('node_modules')).filter((name) => name[0] !== '.')).toEqual(['daemonset-lab']);
  const { url } = await scratch.start('npx --offline daemonset-lab serve --port 0');
  const lab = labAt(page, url);
  await lab.open('day-20');
  expect(await lab.terminal.run('kubectl get nodes')).toContain('devops-cluster-worker2');
  await expect(lab.editor.region).toContainText('apiVersion');
  await expect(lab.diagram.region).toContainText('worker2');
}

test("npm pack's tarball installs and works", async ({ scratch, page }) => {
  const tarball = scratch.shell(`npm pack --silent --pack-destination "${scratch.folder}"`, ROOT).trim();
  scratch.shell(`${INSTALL} ./${tarball}`);
  await expectWorkingLab(scratch, page);
  const lab = 'npx --offline daemonset-lab';
  expect(scratch.shell(`${lab} new mine && ${lab} check mine && ${lab} build mine --out site`)).toContain('0 problems');

  for (const [folder, bundled] of [
    ['dist', ['react', 'monaco-editor', 'mermaid', 'just-bash', 're2js', 'Kubernetes,']],
    ['lib', ['marked', 'chokidar', 'just-bash', 'Kubernetes,']],
  ] as const) {
    const notice = readFileSync(installed(scratch, `${folder}/THIRD-PARTY-LICENSES.txt`), 'utf8');
    for (const name of [...bundled, 'Copyright The Kubernetes']) expect(notice).toContain(`\n${name} `);
  }

  expect(readFileSync(installed(scratch, 'dist/daemonset-lab.js')).length).toBeLessThan(5000);
  writeFileSync(
    scratch.path('host.mts'),
    `import 'daemonset-lab/element';
    const lab = document.createElement('daemonset-lab');
    void lab.reset();
    // @ts-expect-error
    lab.noSuchMethod();`,
  );
  scratch.shell(`node "${join(ROOT, 'node_modules/typescript/bin/tsc')}" --noEmit --strict --module nodenext host.mts`);
});

// It installs every dependency and builds the lab again, so `npm test` has time only for the tarball.
test('a git URL installs and works', { tag: '@extra' }, async ({ scratch, page }) => {
  test.slow();
  // A repository of the working tree, so that changes count before they are committed.
  const repository = scratch.path('repository');
  for (const name of readdirSync(ROOT).filter((name) => !NOT_SOURCE.includes(name)))
    cpSync(join(ROOT, name), join(repository, name), { recursive: true });
  const git = 'git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false';
  scratch.shell(`git init -q && git add -A && ${git} commit -q -m tree`, repository);
  scratch.shell(`${INSTALL} git+${pathToFileURL(repository).href}`);
  await expectWorkingLab(scratch, page);
});

test('the lock file names no registry', () => {
  expect(readFileSync(join(ROOT, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});
