// What the page of a code in docs/errors is made from. The rest of a page is what `explain` says of its example.
import type { Workspace } from '../../model/index.ts';

export interface DiagnosticPage {
  /** What the code means, in a sentence or two. */
  readonly summary: string;
  /** The example. The folder to build is "." unless given. */
  readonly files: Readonly<Record<string, string>>;
  readonly options?: Partial<
    Pick<Workspace, 'dir' | 'release' | 'helm' | 'flux' | 'expectedOutput' | 'expectedPartial' | 'expectedAbsent'>
  >;
  /** For a refused update: the files that differ in the workspace whose output the cluster has. */
  readonly before?: Readonly<Record<string, string>>;
  /** For an example that no fix repairs: the files that differ after a repair. Null deletes one. */
  readonly repair?: Readonly<Record<string, string | null>>;
}

/** Each argument is a line, or several. */
export function lines(...texts: string[]): string {
  return texts.map((text) => `${text.replace(/\n$/, '')}\n`).join('');
}

export function component(...texts: string[]): string {
  return lines('apiVersion: kustomize.config.k8s.io/v1alpha1', 'kind: Component', ...texts);
}

/** A manifest up to its name, then `rest`. */
export function manifest(apiVersion: string, kind: string, name: string, ...rest: string[]): string {
  return lines(`apiVersion: ${apiVersion}`, `kind: ${kind}`, 'metadata:', `  name: ${name}`, ...rest);
}

export function configMap(name: string, ...data: string[]): string {
  return manifest('v1', 'ConfigMap', name, 'data:', ...data.map((pair) => `  ${pair}`));
}

export function account(name: string, ...rest: string[]): string {
  return manifest('v1', 'ServiceAccount', name, ...rest);
}

export function deployment(name: string, ...rest: string[]): string {
  return manifest('apps/v1', 'Deployment', name, ...rest);
}

/** A field that is a list of strings. */
export function list(field: string, ...items: string[]): string {
  return lines(`${field}:`, ...items.map((item) => `- ${item}`));
}

/** A `configMapGenerator` of one entry with one literal. */
export function generator(name: string, literal: string, ...settings: string[]): string {
  const fields = [...settings, 'literals:', `- ${literal}`].map((line) => `  ${line}`);
  return lines('configMapGenerator:', `- name: ${name}`, ...fields);
}

/** A kustomization with the chart `queue`. `settings` are more lines of its entry. */
export function withChart(values: string, template: string, ...settings: string[]): DiagnosticPage['files'] {
  return {
    'kustomization.yaml': lines(list('helmCharts', 'name: queue'), ...settings.map((setting) => `  ${setting}`)),
    'charts/queue/Chart.yaml': lines('apiVersion: v2', 'name: queue', 'version: 1.0.0'),
    'charts/queue/values.yaml': lines(values),
    'charts/queue/templates/queue.yaml': template,
  };
}

export const FLUX_OPTIONS = { dir: 'app', flux: { file: 'flux.yaml', name: 'shop' } };

/** The files for `FLUX_OPTIONS`. `settings` are more lines of the `spec`. */
export function withFlux(resource: string, ...settings: string[]): DiagnosticPage['files'] {
  const spec = ['path: ./app', ...settings].map((line) => `  ${line}`);
  return {
    'flux.yaml': manifest('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', 'shop', 'spec:', ...spec),
    'app/shop.yaml': resource,
  };
}
