import react from '@vitejs/plugin-react';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { contentSecurityPolicy, thirdPartyNotices } from './scripts/site-plugins.js';

const nodeStubs = fileURLToPath(new URL('src/project/files/node-stubs.ts', import.meta.url));
const notices = thirdPartyNotices();

export default defineConfig({
  // Relative addresses let the site be served from any sub-path.
  base: './',
  plugins: [
    react(),
    contentSecurityPolicy(),
    notices.write,
    VitePWA({
      injectRegister: false,
      manifest: false,
      workbox: {
        globPatterns: ['**/*.{html,js,css,svg,ttf,txt}'],
        // Helm is stored once a chart has needed it, so that a visitor with no chart downloads none of it.
        globIgnores: ['**/helm-*.js'],
        runtimeCaching: [
          {
            urlPattern: /\/assets\/helm-[\w-]+\.js$/,
            handler: 'CacheFirst',
            options: { cacheName: 'helm', expiration: { maxEntries: 12 } },
          },
        ],
        maximumFileSizeToCacheInBytes: 8 * 1024 * 1024,
        // The first visit's tab is served from the stored copy too, and so outlives a new deployment.
        clientsClaim: true,
        inlineWorkboxRuntime: true,
        // Other pages under the same path, such as the docs, are not ours to answer.
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
      },
    }),
  ],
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
  worker: {
    format: 'es',
    plugins: () => [notices.collect],
    // Safari runs a Worker's entry file a second time if a later chunk imports it, so shared code must be in another.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [{ name: 'worker-code', tags: ['$initial'], test: (id) => !id.endsWith('.worker.ts') }],
        },
      },
    },
  },
  build: {
    outDir: 'dist/app',
    // A browser with no `modulepreload` loads the same files, only later.
    modulePreload: { polyfill: false },
    // All that the first screen needs is one file. Left alone, the bundler would cut it into dozens.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'first-screen', tags: ['$initial'] }] } } },
    // Monaco is one large chunk, loaded after the first output.
    chunkSizeWarningLimit: 4000,
  },
});
