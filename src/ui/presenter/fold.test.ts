import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { foldManifest } from './fold';

const MANIFEST = readFileSync('content/day-20/files/node-info.yaml', 'utf8');
const keysOf = (lines) => lines.map(({ text }) => text.trim());

it('folds the longest blocks until the file fits, and accounts for every line', () => {
  const lines = foldManifest(MANIFEST, 26);
  expect(keysOf(lines.filter(({ folded }) => folded))).toEqual([
    'command:',
    'env:',
    'resources:',
    'volumeMounts:',
    'volumes:',
  ]);
  expect(keysOf(lines)).toContain('image: busybox:1.36');
  expect(lines.reduce((sum, { folded }) => sum + 1 + folded, 0)).toBe(60);
});

it('keeps the field in focus open, and marks it', () => {
  const lines = foldManifest(MANIFEST, 26, 'spec.template.spec.containers.0.resources.requests');
  expect(keysOf(lines.filter(({ focused }) => focused))).toEqual(['requests:', 'cpu: 10m', 'memory: 16Mi']);
});

it('still folds where the focus is the whole Pod', () => {
  expect(foldManifest(MANIFEST, 26, 'spec.template.spec')).toEqual(foldManifest(MANIFEST, 26));
});

it('reads a list at the depth of its key, and does not take a script for fields', () => {
  const text = 'a:\n- b: |\n    c: 1\n  d: 2\n- e\nf: 3\n';
  const marked = (path) => keysOf(foldManifest(text, 9, path).filter(({ focused }) => focused));
  expect([marked('a.0.d'), marked('a.1'), marked('a.0.b.c'), marked('f')]).toEqual([['d: 2'], ['- e'], [], ['f: 3']]);
});

it('shows what is not YAML as it is', () => {
  expect(keysOf(foldManifest('one\n\t{ two\nthree', 2))).toEqual(['one', '{ two', 'three']);
});
