import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import {
  classicScript,
  contentSecurityPolicy,
  inRoot,
  lessons,
  licences,
  offline,
  unsharedWorkerEntry,
} from './scripts/vite-plugins';

const notices = licences();

export default defineConfig({
  base: './',
  plugins: [
    react(),
    lessons(),
    classicScript('src/embed/element.ts', 'daemonset-lab.js'),
    offline(),
    contentSecurityPolicy(),
    notices.page,
  ],
  resolve: {
    alias: [
      { find: 'node:zlib', replacement: inRoot('src/sh/zlib-stub.ts') },
      // Its build for browsers holds a second copy of parts of Monaco.
      { find: /^monaco-vim$/, replacement: inRoot('node_modules/monaco-vim/dist/index.mjs') },
      { find: /^prettier\/.*/, replacement: inRoot('src/ui/editor/monaco/no-prettier.ts') },
    ],
  },
  worker: { format: 'es', plugins: () => [notices.worker(), unsharedWorkerEntry()] },
  build: {
    // The oldest browsers that work, which index.html and docs/accessibility.md also name.
    target: ['chrome114', 'edge114', 'firefox125', 'safari17', 'ios17'],
    chunkSizeWarningLimit: 3500,
    reportCompressedSize: false,
  },
});
