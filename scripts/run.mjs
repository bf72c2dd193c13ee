// Runs a TypeScript program of this repository, which Node 20 cannot do by itself: node scripts/run.mjs FILE [ARG...]
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from './setup.mjs';

const { build } = await import('esbuild');
const [file, ...args] = process.argv.slice(2);
const outfile = join(root, 'node_modules/.cache/run', `${file.replaceAll(/\W/g, '-')}.mjs`);
await build({
  entryPoints: [file],
  outfile,
  bundle: true,
  format: 'esm',
  platform: 'node',
  mainFields: ['module', 'main'],
  external: ['@playwright/test', 'esbuild'],
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
});
process.exitCode =
  spawnSync(process.execPath, ['--expose-gc', outfile, ...args], { cwd: root, stdio: 'inherit' }).status ?? 1;
