import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

const dependencies = Object.keys(manifest.dependencies);

export default defineConfig({
  publicDir: false,
  plugins: [
    {
      // `imports` in package.json then chooses between the two forms of that file.
      name: 'library-parts',
      enforce: 'pre',
      resolveId: (id, importer) =>
        id === './parts.ts' && importer?.includes('/src/library/') ? { id: '#parts', external: true } : undefined,
    },
  ],
  build: {
    outDir: 'dist/lib',
    minify: false,
    lib: {
      entry: {
        index: 'src/index.ts',
        cli: 'src/cli/main.ts',
        flux: 'src/flux/index.ts',
        helm: 'src/helm/index.ts',
        tools: 'src/library/tools.ts',
        parts: 'src/library/parts.ts',
        'parts-on-demand': 'src/library/parts-on-demand.ts',
      },
      formats: ['es'],
    },
    rolldownOptions: {
      external: (id) => id.startsWith('node:') || dependencies.some((name) => id === name || id.startsWith(`${name}/`)),
    },
  },
});
