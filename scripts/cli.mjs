// Runs the command line from a checkout, bundling it first if need be.
await import('./build-cli.mjs');
await import('../lib/main.js');
