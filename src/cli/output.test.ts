import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { writeSite } from './output';
import { withFiles } from './site';

it('a rebuild keeps each superseded asset for a day, and no other file of its own', () => {
  const out = mkdtempSync(join(tmpdir(), 'daemonset-lab-'));
  onTestFinished(() => rmSync(out, { recursive: true }));
  function build(name: string, hour: number): string[] {
    const site = withFiles(new Map(), { [`assets/${name}`]: '', [`lessons/${name}`]: '' });
    writeSite(site, out, new Date(Date.UTC(2026, 0, 1, hour)));
    expect(readdirSync(join(out, 'lessons'))).toEqual([name]);
    return readdirSync(join(out, 'assets')).sort();
  }
  build('a', 0);
  writeFileSync(join(out, 'assets/mine'), '');
  expect(build('b', 100)).toEqual(['a', 'b', 'mine']);
  expect(build('c', 123)).toEqual(['a', 'b', 'c', 'mine']);
  expect(build('c', 124)).toEqual(['b', 'c', 'mine']);
  expect(build('b', 200)).toEqual(['b', 'c', 'mine']);
  expect(build('b', 224)).toEqual(['b', 'mine']);
});
