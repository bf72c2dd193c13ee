// Installs the dependencies when they are missing, or differ from the lock file.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const packagesOf = (lockFile) => JSON.parse(readFileSync(`${root}/${lockFile}`, 'utf8')).packages;

function isInstalled() {
  try {
    const installed = packagesOf('node_modules/.package-lock.json');
    return Object.entries(packagesOf('package-lock.json')).every(
      ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
    );
  } catch {
    return false;
  }
}

// Progress goes to stderr, since `replay` prints JSON on stdout.
// The last two flags undo what `npm pack --dry-run` and `npm install --global` hand down to their scripts.
const INSTALL = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-dry-run --no-global';
if (!isInstalled()) (await import('node:child_process')).execSync(INSTALL, { cwd: root, stdio: ['ignore', 2, 2] });
