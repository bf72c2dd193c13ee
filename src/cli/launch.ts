#!/usr/bin/env node
// Becomes lib/main.js, which starts the bundle of main.ts beside it.

import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { runCached } from './code-cache';

/** The bundle's file, whose name holds a hash of its text. The build defines this. */
declare const BUNDLE: string;
type Bundle = (require: NodeJS.Require, url: string) => typeof import('./main');

// just-bash reads this global as it loads, which makes Node load the whole of `fetch`. The command never fetches.
Reflect.deleteProperty(globalThis, 'Headers');

const args = process.argv.slice(2);
const url = new URL(BUNDLE, import.meta.url);
const path = fileURLToPath(url);

// A cache holds only the code that ran, so runs that start the engine keep theirs apart from those that do not.
const startsEngine =
  /^(replay|check)$/.test(args[0] ?? '') && !args.some((arg) => /^(-[hv]|--help|--version)$/.test(arg));
const script = runCached(path, `${path}.${startsEngine ? 'engine' : 'other'}.cache`);

await (script.value as Bundle)(createRequire(url), url.href).main(args);
if (!script.wasCached && !process.exitCode) script.saveCache();
