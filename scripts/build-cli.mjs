// Bundles the command line into lib/.
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { licencesOf } from './licences.mjs';
import { root } from './setup.mjs';

const lib = join(root, 'lib');

/** Gives the paths that it wrote. */
export async function buildCli() {
  const { build } = await import('esbuild');
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['src/cli/main.ts'],
    outdir: 'lib',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    target: 'node20',
    alias: { turndown: './src/sh/turndown-stub.ts' },
    // Bundled CommonJS libraries still require Node's own modules.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
    metafile: true,
    write: false,
  });
  mkdirSync(lib, { recursive: true });
  const bundled = Object.keys(metafile.inputs).map((path) => join(root, path));
  outputFiles.push({ path: join(lib, 'THIRD-PARTY-LICENSES.txt'), contents: licencesOf(bundled, root) });
  // The entry goes last and each file whole, so that a run beside this one never loads half a build.
  const isEntry = ({ path }) => Number(path.endsWith('main.js'));
  for (const { path, contents } of outputFiles.sort((a, b) => isEntry(a) - isEntry(b))) {
    writeFileSync(`${path}.${process.pid}`, contents, { mode: isEntry({ path }) ? 0o755 : 0o644 });
    renameSync(`${path}.${process.pid}`, path);
  }
  return outputFiles.map(({ path }) => path);
}
