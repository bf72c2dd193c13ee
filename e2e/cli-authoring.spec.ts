import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Lexer } from 'marked';
import { expect, labAt, PROGRAM, ROOT, test, type Server } from './cli/program';
import { playLesson, solveByRunButtons } from './support/play';

test('the authoring guide leads to a working three-step lesson', async ({ scratch, page }) => {
  const guide = readFileSync(join(ROOT, 'docs/authoring.md'), 'utf8');
  // This stands for the guide's first section: package.spec.ts tries installing.
  mkdirSync(scratch.path('node_modules/.bin'), { recursive: true });
  symlinkSync(PROGRAM, scratch.path('node_modules/.bin/daemonset-lab'));

  let server: Server | undefined;
  let file: string | undefined;
  let printed = '';
  for (const token of Lexer.lex(guide.slice(guide.indexOf('## 2.'), guide.indexOf('## When')))) {
    if (token.type === 'paragraph') file = /`([\w./-]+)`:$/.exec(token.text)?.[1];
    if (token.type !== 'code') continue;
    if (file) writeFileSync(scratch.path(file), `${token.text}\n`);
    else if (token.lang === 'text') expect(printed.trim()).toBe(token.text);
    else if (token.text.includes(' serve ')) server = await scratch.start(`${token.text} --port 0`);
    else printed = scratch.shell(token.text);
    file = undefined;
  }

  const lab = labAt(page, server!.url);
  await expect.poll(async () => (await lab.fetchLesson('edge-agent')).scored).toEqual(['deploy', 'select', 'label']);
  await playLesson(lab, await lab.fetchLesson('edge-agent'), (step) => solveByRunButtons(lab, step));
  expect(existsSync(scratch.path('site/lessons/edge-agent.json'))).toBe(true);
  expect(existsSync(scratch.path('edge-agent.zip'))).toBe(true);
});
