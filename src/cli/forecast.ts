// `daemonset-lab preview`: imports a dump, and runs `lab preview` on it.

import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { LIMITS } from '../base/limits';
import { shellWord } from '../base/shell-word';
import { importCluster } from '../import';
import { labHost } from '../import/host';
import { ImportRefusal } from '../import/refusal';
import { reportText } from '../import/report';
import { Headless } from '../workstation/headless';
import { CommandError, systemReason } from './errors';

const STANDARD_INPUT = 0;

/** As kubectl does, it reads UTF-16 that has a byte order mark, which is what Windows PowerShell writes. */
function read(path: string, limit: number): string {
  const tooLarge = new CommandError(`${path} is larger than the limit of ${limit / 2 ** 20} MiB.`);
  try {
    if (path !== '-' && statSync(path).size > limit) throw tooLarge;
    const bytes = readFileSync(path === '-' ? STANDARD_INPUT : path);
    if (bytes.length > limit) throw tooLarge;
    return legacyHookDecode(bytes);
  } catch (error) {
    const reason = systemReason(error);
    throw reason ? new CommandError(`${path} cannot be read: ${reason}.`) : error;
  }
}

/** `flags` are passed on to `lab preview`. The import's report goes to stderr, so that stdout is the forecast alone. */
export async function forecast(dump: string, file: string, flags: string[]): Promise<boolean> {
  const manifest = read(file, LIMITS.fileBytes);
  const { world, report } = await importCluster(read(dump, LIMITS.importBytes)).catch((error: unknown) => {
    throw error instanceof ImportRefusal ? new CommandError(`${dump}: ${error.message}`) : error;
  });
  console.error(reportText(report));

  const lab = await Headless.restore(world, labHost());
  const name = file === '-' ? 'manifest.yaml' : basename(file);
  lab.workstation.fs.write(`${lab.workstation.cwd}/${name}`, manifest);
  const { stdout, stderr, exitCode } = await lab.run(['lab', 'preview', '-f', name, ...flags].map(shellWord).join(' '));
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  return exitCode === 0;
}
