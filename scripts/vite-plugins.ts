import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import type { Plugin } from 'vite';
import { loadLessons } from '../src/cli/lessons';
import { sendFile } from '../src/cli/server';
import { IMAGES, LICENCES, readSite, withImages, withLessons, withRelease, type SiteFiles } from '../src/cli/site';
import { OFFLINE_META, WORKER_FILE } from '../src/offline/release';
import { licencesOf } from './licences.mjs';

export const inRoot = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Compiles `content/` to the JSON files and images that the page fetches. */
export function lessons(): Plugin {
  function files(): SiteFiles {
    const loaded = loadLessons(inRoot('content'));
    return withLessons(
      withImages(new Map(), loaded),
      loaded.map(({ lesson }) => lesson),
    );
  }
  return {
    name: 'lessons',
    configureServer(server) {
      for (const folder of ['lessons/', IMAGES])
        server.middlewares.use(`/${folder}`, (request, response) =>
          sendFile(files(), folder + request.url!.slice(1), request, response),
        );
    },
    generateBundle() {
      for (const [fileName, source] of files()) this.emitFile({ type: 'asset', fileName, source });
    },
  };
}

/** Bundles a script that must stand alone under a fixed name. The element must run in an old browser too, to show its message. */
export function classicScript(entry: string, fileName: string): Plugin {
  const bundle = (): string =>
    buildSync({ entryPoints: [inRoot(entry)], bundle: true, minify: true, target: 'es2020', write: false })
      .outputFiles[0]!.text;
  return {
    name: fileName,
    configureServer(server) {
      server.middlewares.use(`/${fileName}`, (_, response) => {
        response.writeHead(200, { 'content-type': 'text/javascript' }).end(bundle());
      });
    },
    generateBundle() {
      this.emitFile({ type: 'asset', fileName, source: bundle() });
    },
  };
}

/**
 * WebKit runs a worker's first file again when a lazy chunk imports it, which would start a second engine.
 * So the engine is a file of its own, and the first file exports nothing.
 */
export function unsharedWorkerEntry(): Plugin {
  return {
    name: 'unshared-worker-entry',
    outputOptions: (options) => ({
      ...options,
      codeSplitting: { groups: [{ name: 'engine', test: /src[\\/]worker[\\/](?!main)/ }] },
    }),
    renderChunk(_, { isEntry, exports, name }) {
      if (isEntry && exports.length > 0) this.error(`Other chunks import the first file of the worker ${name}.`);
    },
  };
}

export function offline(): Plugin {
  return {
    ...classicScript('src/offline/service-worker.ts', WORKER_FILE),
    apply: 'build',
    transformIndexHtml: () => [{ tag: 'meta', attrs: { name: OFFLINE_META, content: 'on' }, injectTo: 'head' }],
    writeBundle({ dir }) {
      writeFileSync(join(dir!, WORKER_FILE), withRelease(readSite(dir!)).get(WORKER_FILE)!);
    },
  };
}

export function contentSecurityPolicy(): Plugin {
  function policyOf(html: string): string {
    const hashes = [...html.matchAll(/<script>(.*?)<\/script>/gs)].map(
      // A browser hashes the script after it has made every line end `\n`.
      ([, script]) => `'sha256-${createHash('sha256').update(script!.replaceAll('\r\n', '\n')).digest('base64')}'`,
    );
    return [
      "default-src 'none'",
      ["script-src 'self'", ...hashes].join(' '),
      "worker-src 'self' blob:",
      // Monaco and Mermaid write their own style elements.
      "style-src 'self' 'unsafe-inline'",
      "font-src 'self' data:",
      "img-src 'self' data: blob:",
      "connect-src 'self'",
      "frame-src 'self'",
      "base-uri 'none'",
      "form-action 'self'",
    ].join('; ');
  }
  return {
    name: 'content-security-policy',
    apply: 'build',
    transformIndexHtml: {
      order: 'post',
      handler: (html) =>
        html.replace(
          /<meta charset[^>]*>/,
          `$&\n    <meta http-equiv="Content-Security-Policy" content="${policyOf(html)}" />`,
        ),
    },
  };
}

/** Workers are bundled apart, before the page is, so each gets a plugin that adds to the page's notice. */
export function licences(): { page: Plugin; worker(): Plugin } {
  const bundled = new Set<string>();
  const worker = (): Plugin => ({
    name: 'bundled-modules',
    renderChunk(_, { moduleIds }) {
      for (const id of moduleIds) bundled.add(id);
    },
  });
  const page: Plugin = {
    ...worker(),
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: LICENCES, source: licencesOf(bundled, inRoot('')) });
    },
  };
  return { page, worker };
}
