// A chart, from the user's own `helm`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { NamedChart } from '../../analysis/index.ts';
import { cached, cacheKey, store } from './cache.ts';
import { runProgram } from './run-program.ts';

const EXACT_VERSION = /^v?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/;

/** A chart with an exact version is pulled once. A range can match a newer one, so it is pulled each time. */
export async function copyOfChart({ name, repo, version, devel }: NamedChart): Promise<string> {
  if (!/^\w[\w.+-]*$/.test(name)) throw new Error('Its name is not the name of a chart.');
  const exactKey = EXACT_VERSION.test(version) ? cacheKey('chart', repo, name, version) : undefined;
  return (
    (exactKey && cached(exactKey)) ||
    store(async (folder) => {
      const chart = repo.startsWith('oci://')
        ? ['--', `${repo.replace(/\/$/, '')}/${name}`]
        : [`--repo=${repo}`, '--', name];
      const flags = [...(version ? [`--version=${version}`] : []), ...(devel ? ['--devel'] : [])];
      await runProgram('helm', ['pull', '--untar', `--untardir=${folder}`, ...flags, ...chart]);
      if (!readdirSync(folder).includes(name)) throw new Error('Its archive holds a chart of another name.');
      const path = join(folder, name);
      return { key: exactKey ?? cacheKey('chart', repo, name, readFileSync(join(path, 'Chart.yaml'))), path };
    })
  );
}
