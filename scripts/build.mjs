// Builds the site into dist/, and the command line and the element's types into lib/.
// With --if-stale, it does nothing where the last build is newer than every source.
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildCli } from './build-cli.mjs';
import { root } from './setup.mjs';
import { isStale } from './stale.mjs';

const SOURCES = ['src', 'content', 'public', 'scripts', 'index.html', 'vite.config.ts', 'package-lock.json'];
/** Each is the last file that its part of the build writes. */
const RESULTS = ['dist/sw.js', 'lib/types/package.json'];

// The config shares the lesson compiler, whose imports have no file extensions. Vite would list each one.
process.env.VITE_CONFIG_NATIVE_IGNORE_WARNING = 'true';

// Stdout stays empty, since `npm pack` prints its result there.
const run = (program, ...args) =>
  execFileSync(process.execPath, [join('node_modules', program), ...args], { cwd: root, stdio: ['ignore', 2, 2] });

if (!process.argv.includes('--if-stale') || RESULTS.some((result) => isStale(result, SOURCES))) {
  console.error('Building the lab…');
  run('vite/bin/vite.js', 'build', '--logLevel', 'warn');
  const written = await buildCli();
  // Earlier bundles must stay out of the package. The current one keeps its caches, which are named after it.
  for (const path of readdirSync(join(root, 'lib')).map((name) => join(root, 'lib', name)))
    if (!written.some((kept) => path.startsWith(kept))) rmSync(path, { recursive: true });
  run('typescript/bin/tsc', '--project', 'tsconfig.types.json');
  // The declarations import each other with no file extension, which Node's resolution allows only to CommonJS.
  writeFileSync(join(root, 'lib/types/package.json'), '{ "type": "commonjs" }\n');
}
