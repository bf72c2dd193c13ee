// Bundles the command line into lib/: one script with all of its code, and main.js, which starts that.
import { createHash } from 'node:crypto';
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { licencesOf } from './licences.mjs';
import { root } from './setup.mjs';

const lib = join(root, 'lib');

const COMMON = { absWorkingDir: root, bundle: true, platform: 'node', target: 'node20', write: false };

/** Writes the file whole, so that a run beside this one never loads half of it. */
function write(name, contents, mode = 0o644) {
  const path = join(lib, name);
  writeFileSync(`${path}.${process.pid}`, contents, { mode });
  renameSync(`${path}.${process.pid}`, path);
  return path;
}

/** Gives the paths that it wrote. */
export async function buildCli() {
  const { build } = await import('esbuild');
  // A plain script, since Node 20 cannot cache the compiled code of a module. Its value is launch.ts's `Bundle`.
  const { outputFiles, metafile } = await build({
    ...COMMON,
    entryPoints: ['src/cli/main.ts'],
    format: 'cjs',
    mainFields: ['module', 'main'],
    alias: { turndown: './src/sh/turndown-stub.ts' },
    // Less to read at each start. Names and short lines are kept, so that a stack trace still makes sense.
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: 'none',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: "(function (require, bundleUrl) { 'use strict'; const module = {};" },
    footer: { js: 'return module.exports; });' },
    metafile: true,
  });
  const [{ contents }] = outputFiles;
  const name = `cli-${createHash('sha256').update(contents).digest('hex').slice(0, 12)}.js`;
  const launcher = await build({
    ...COMMON,
    entryPoints: ['src/cli/launch.ts'],
    format: 'esm',
    define: { BUNDLE: JSON.stringify(`./${name}`) },
  });
  const bundled = Object.keys(metafile.inputs).map((path) => join(root, path));
  mkdirSync(lib, { recursive: true });
  return [
    write(name, contents),
    write('THIRD-PARTY-LICENSES.txt', licencesOf(bundled, root)),
    // Last, because its time says that the build is complete.
    write('main.js', launcher.outputFiles[0].contents, 0o755),
  ];
}
