// Runs scenarios on real kind clusters, and writes each one's NAME.json beside its NAME.sh.
//
//   node scripts/record.mjs [--runs 2] [--within COMMAND] SCENARIO.sh...
//
// Each run creates a kind cluster called devops-cluster and deletes it afterwards. With --within, COMMAND provides
// the cluster instead: it is called as `COMMAND bash DRIVER`, and must run that against a fresh one.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

const { values: options, positionals: scenarios } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '2' },
    within: { type: 'string', default: join(import.meta.dirname, 'record-on-kind.sh') },
  },
});
if (scenarios.length === 0 || !scenarios.every((file) => file.endsWith('.sh')) || !/^[1-9]\d*$/.test(options.runs)) {
  console.error('Usage: node scripts/record.mjs [--runs N] [--within COMMAND] SCENARIO.sh...');
  process.exit(2);
}

/** Steps are sourced, so that they share one shell's variables, aliases and directory. */
function driverFor(folder, steps) {
  const run = (_, i) =>
    `. '${folder}/${i}' </dev/null >'${folder}/${i}.out' 2>'${folder}/${i}.err'; echo $? >'${folder}/${i}.code'`;
  return [`kubectl version -o json >'${folder}/version'`, 'shopt -s expand_aliases', ...steps.map(run)].join('\n');
}

function runOnFreshCluster(steps) {
  const folder = mkdtempSync(join(tmpdir(), 'scenario-'));
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  try {
    steps.forEach((step, i) => writeFileSync(join(folder, `${i}`), `${step}\n`));
    writeFileSync(join(folder, 'driver'), driverFor(folder, steps));
    execFileSync(options.within, ['bash', join(folder, 'driver')], { stdio: ['ignore', 'inherit', 'inherit'] });
    // In its errors, bash names the sourced file where a terminal would show its own name.
    const output = (i, stream) => read(`${i}.${stream}`).replaceAll(`${folder}/${i}:`, 'bash:');
    return {
      version: JSON.parse(read('version')).serverVersion.gitVersion,
      outcomes: steps.map((_, i) => ({
        stdout: output(i, 'out'),
        stderr: output(i, 'err'),
        exitCode: Number(read(`${i}.code`)),
      })),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

try {
  for (const file of scenarios) {
    const commands = readFileSync(file, 'utf8')
      .split(/^#---\n/m)
      .map((step) => step.trimEnd());
    const runs = Array.from({ length: Number(options.runs) }, () => runOnFreshCluster(commands));
    const steps = commands.map((command, i) => ({ command, runs: runs.map(({ outcomes }) => outcomes[i]) }));
    writeFileSync(
      file.replace(/\.sh$/, '.json'),
      `${JSON.stringify({ kubernetes: runs[0].version, steps }, null, 1)}\n`,
    );
    console.log(`Recorded ${steps.length} steps of ${file}`);
  }
} catch (error) {
  console.error(`Recording stopped: ${error.message}`);
  process.exitCode = 1;
}
