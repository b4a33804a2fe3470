import react from '@vitejs/plugin-react';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const nodeStubs = fileURLToPath(new URL('src/workspace/node-stubs.ts', import.meta.url));

export default defineConfig({
  // Relative addresses let the site be served from any sub-path.
  base: './',
  plugins: [react()],
  resolve: {
    // memfs is written for Node. Its synchronous API needs buffers and paths, and only the names of the rest.
    alias: {
      'node:buffer': 'buffer',
      'node:path': 'path-browserify',
      'node:events': nodeStubs,
      'node:stream': nodeStubs,
      'node:url': nodeStubs,
      process: nodeStubs,
    },
  },
  worker: { format: 'es' },
  build: {
    outDir: 'dist/app',
    // Monaco is one large chunk, loaded after the first output.
    chunkSizeWarningLimit: 4000,
  },
});
