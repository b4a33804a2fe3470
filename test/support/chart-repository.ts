// A stand-in for a chart repository on GitHub Pages. Nothing here uses the network.
import { gzipSync } from 'fflate';
import { packTar } from 'modern-tar';
import { createHash } from 'node:crypto';
import { stringify } from 'yaml';

export const REPO = 'https://acme.github.io/charts';

export const queueChart = (version: string): Record<string, string> => ({
  'Chart.yaml': `apiVersion: v2\nname: queue\nversion: ${version}\n`,
  'values.yaml': '# How many workers to run.\nworkers: 1\nlog:\n  # One line for each job.\n  verbose: false\n',
  'templates/settings.yaml': `apiVersion: v1
kind: ConfigMap
metadata:
  name: queue
data:
  chart: v{{ .Chart.Version }}
  workers: {{ .Values.workers | quote }}
  {{- if .Values.log.verbose }}
  log: verbose
  {{- end }}
`,
});

export async function packed(files: Record<string, string | Uint8Array>, folder = 'queue'): Promise<Uint8Array> {
  const entries = Object.entries(files).map(([path, content]) => {
    const body = Buffer.from(content);
    return { header: { name: `${folder}/${path}`, size: body.length }, body };
  });
  return gzipSync(await packTar(entries));
}

/** `archivesAt` is where the index says that the archives are. By default they lie beside it. */
export async function chartRepository(versions = ['1.2.0', '1.10.0', '2.0.0-rc.1', '1.2.3'], archivesAt = '') {
  const served = new Map<string, string | Uint8Array>();
  const queue = [];
  for (const version of versions) {
    const [url, archive] = [`${archivesAt}queue-${version}.tgz`, await packed(queueChart(version))];
    served.set(new URL(url, `${REPO}/`).href, archive);
    queue.push({ name: 'queue', version, urls: [url], digest: createHash('sha256').update(archive).digest('hex') });
  }
  served.set(`${REPO}/index.yaml`, stringify({ apiVersion: 'v1', entries: { queue } }));
  const requests: string[] = [];
  const fetch = async (url: string) => {
    requests.push(url);
    return new Response(served.get(url) as BodyInit, { status: served.has(url) ? 200 : 404 });
  };
  return { served, requests, fetch };
}
