// Bundles the command line into lib/, unless it is newer than every source file.
import { mkdirSync, readdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './setup.mjs';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const sources = readdirSync(join(root, 'src'), { recursive: true }).map((name) => join(root, 'src', name));
const built = modified(join(root, 'lib/main.js'));

if ([...sources, join(root, 'package.json')].some((path) => modified(path) >= built)) {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ['src/cli/main.ts'],
    outdir: 'lib',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    target: 'node20',
    // Bundled CommonJS libraries still require Node's own modules.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
    write: false,
  });
  mkdirSync(join(root, 'lib'), { recursive: true });
  // The entry goes last and each file whole, so that a run beside this one never loads half a build.
  const isEntry = ({ path }) => Number(path.endsWith('main.js'));
  for (const { path, contents } of outputFiles.sort((a, b) => isEntry(a) - isEntry(b))) {
    writeFileSync(`${path}.${process.pid}`, contents);
    renameSync(`${path}.${process.pid}`, path);
  }
}
