import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  args: process.argv.slice(3),
  allowPositionals: true,
  options: { 'check-content': { type: 'boolean' } },
});

if (values['check-content']) {
  const { check } = await import('./check');
  const folders = positionals.length ? positionals : [fileURLToPath(new URL('../content', import.meta.url))];
  process.exitCode = (await check(folders)) ? 0 : 1;
} else {
  const { replay } = await import('./replay');
  await replay(positionals);
}
