// The templates of a release, each with the object that is its `$`.
import type { HelmBehaviours } from '../behaviours.ts';
import type { ChartFile } from '../chart/chart.ts';
import { encode } from '../data/bytes.ts';
import { NO_ORIGIN, type ValueRecord } from '../data/origin.ts';
import { Dict, dictOf, member, Traced, type Held } from '../data/value.ts';
import type { ChartUse } from '../values/coalesce.ts';
import type { Release } from '../values/dependencies.ts';
import { capabilitiesOf, type KubeVersion, type Label } from './capabilities.ts';
import { chartObject } from './chart-object.ts';
import { filesObject } from './files.ts';
import { asValues, heldValue } from './values-object.ts';

export interface Settings {
  readonly behaviours: HelmBehaviours;
  readonly releaseName: string;
  readonly namespace: string;
  readonly kubeVersion: KubeVersion;
  readonly apiVersions: readonly string[];
}

export interface ScopedTemplate {
  /** Such as `web/charts/db/templates/service.yaml`, in bytes. */
  readonly name: string;
  readonly file: ChartFile;
  /** Sets `.Template`, and gives the `$`. All templates of one chart share that map, so a `set` on it lasts. */
  readonly enter: () => Held;
}

export const folderOf = (root: ChartUse, { path }: ChartUse): string => [root.name, ...path].join('/charts/');

export const isPartial = (name: string): boolean => /(?:^|\/)_[^/]*$/.test(name);

/** In the order in which Helm parses and runs them: the deepest first, and then from the last name to the first. */
export function scopedTemplates({ root, values }: Release, settings: Settings, record?: ValueRecord): ScopedTemplate[] {
  const { behaviours } = settings;
  const label: Label = record ? (value, builtIn) => new Traced(value, { builtIn }) : (value) => value;
  const release = dictOf({
    Name: label(encode(settings.releaseName), { name: 'Release.Name' }),
    Namespace: label(encode(settings.namespace), { name: 'Release.Namespace' }),
    IsUpgrade: label(false, { name: 'Release.IsUpgrade' }),
    IsInstall: label(true, { name: 'Release.IsInstall' }),
    Revision: label(1n, { name: 'Release.Revision' }),
    Service: label('Helm', { name: 'Release.Service' }),
  });
  const capabilities = capabilitiesOf(settings.kubeVersion, settings.apiVersions, behaviours, label);
  const templates: ScopedTemplate[] = [];

  const scopeOf = (use: ChartUse, own: Held): Dict => {
    const subcharts = use.subcharts.map(
      (inner) => [encode(inner.name), scopeOf(inner, member(own, encode(inner.name)))] as const,
    );
    const scope = dictOf({
      Chart: chartObject(use, behaviours, label),
      Files: filesObject(use.chart.files, label),
      Release: release,
      Capabilities: capabilities,
      Values: asValues(own, behaviours.valuesPackage),
      Subcharts: new Dict(new Map(subcharts)),
    });
    const folder = encode(folderOf(root, use));
    for (const file of use.chart.templates) {
      if (use.chart.metadata.type === 'library' && !isPartial(file.name)) continue;
      const name = `${folder}/${encode(file.name)}`;
      const enter = () => {
        const about = dictOf({ Name: name, BasePath: `${folder}/templates` });
        scope.entries.set('Template', asValues(about, behaviours.valuesPackage));
        return asValues(record ? new Traced(scope, NO_ORIGIN) : scope, behaviours.valuesPackage);
      };
      templates.push({ name, file, enter });
    }
    return scope;
  };

  scopeOf(root, heldValue(values, record));
  const depthOf = ({ name }: ScopedTemplate) => name.split('/').length;
  return templates.sort((left, right) => depthOf(right) - depthOf(left) || (left.name < right.name ? 1 : -1));
}
