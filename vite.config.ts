import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { lessonAssets, loadLessons } from './src/cli/lessons';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Compiles `content/` to the JSON files that the page fetches. */
function lessons(): Plugin {
  const assets = (): Map<string, string> => lessonAssets(loadLessons(here('content')));
  return {
    name: 'lessons',
    configureServer(server) {
      server.middlewares.use('/lessons', (request, response) => {
        const source = assets().get(`lessons${request.url}`);
        response.writeHead(source ? 200 : 404, { 'content-type': 'application/json' }).end(source);
      });
    },
    generateBundle() {
      for (const [fileName, source] of assets()) this.emitFile({ type: 'asset', fileName, source });
    },
  };
}

export default defineConfig({
  base: './',
  plugins: [react(), lessons()],
  resolve: {
    alias: [
      { find: 'node:zlib', replacement: here('src/sh/zlib-stub.ts') },
      { find: /^prettier\/.*/, replacement: here('src/ui/editor/monaco/no-prettier.ts') },
    ],
  },
  worker: { format: 'es' },
  build: { target: 'es2023', chunkSizeWarningLimit: 3500, reportCompressedSize: false },
});
