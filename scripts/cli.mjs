// Runs the command line from a checkout, bundling it first if need be.
import { isStale } from './stale.mjs';

if (isStale('lib/main.js', ['src', 'package.json'])) await (await import('./build-cli.mjs')).buildCli();
await import('../lib/main.js');
