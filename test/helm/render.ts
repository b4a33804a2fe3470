// Renders a chart that is held in memory.
import { createHash } from 'node:crypto';
import { renderChart } from '../../src/helm/index.ts';
import { placeOf, sourceOf } from '../../src/yaml/index.ts';

/** The same bytes on every run. */
export function seededHost(seed = 'seed') {
  let calls = 0;
  const randomBytes = (count) =>
    new Uint8Array(createHash('shake256', { outputLength: count }).update(`${seed}${calls++}`).digest());
  return { randomBytes, now: () => Date.UTC(2030, 0, 2, 3, 4, 5) };
}

export const chartYaml = (name, more = '') => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${more}`;

/** `chartFiles` are named from the chart's folder. `user` is the text of a values file. */
export function render(chartFiles, { user = '', host = seededHost(), ...request } = {}) {
  const entries = Object.entries({ 'Chart.yaml': chartYaml('web'), ...chartFiles });
  const contents = new Map(entries.map(([name, content]) => [`web/${name}`, content]));
  const sources = new Map(entries.map(([name, content]) => [`web/${name}`, sourceOf(name, content)]));
  const files = {
    list(path) {
      const below = [...contents.keys()].filter((name) => name.startsWith(`${path}/`));
      return below.length > 0
        ? [...new Set(below.map((name) => name.slice(path.length + 1).split('/')[0]))]
        : undefined;
    },
    content: (path) => contents.get(path),
    source: (path) => sources.get(path),
  };
  const values = user === '' ? [] : [{ source: sourceOf('user.yaml', user) }];
  return renderChart({ version: '4.2.0', files, chart: 'web', values, ...request }, host);
}

/** Such as `values.yaml:3`. */
export function lineOf(span) {
  const { file, line } = placeOf(span);
  return `${file}:${line}`;
}

export const pathsOf = (values) => values.map(({ path }) => path.join('.'));
