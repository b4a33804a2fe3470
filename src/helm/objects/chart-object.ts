// `.Chart`: the fields of `Chart.yaml`, under their names in Go.
import type { HelmBehaviours } from '../behaviours.ts';
import { encode } from '../data/bytes.ts';
import { ANY_LIST, bare, Dict, dictOf, isTrue, List, nilIfEmpty, STRING_MAP, Struct } from '../data/value.ts';
import type { Held, Value } from '../data/value.ts';
import type { ChartUse } from '../values/coalesce.ts';
import type { Label } from './capabilities.ts';

const YAML_KEYS: Readonly<Record<string, string>> = {
  APIVersion: 'apiVersion',
  URL: 'url',
  ImportValues: 'import-values',
  IsRoot: 'IsRoot',
};
const yamlKey = (name: string): string => YAML_KEYS[name] ?? name.charAt(0).toLowerCase() + name.slice(1);

export function chartObject(
  { chart, name, path, dependencies }: ChartUse,
  { chartIsMap }: HelmBehaviours,
  label: Label,
): Value {
  const { metadata } = chart;
  const record = (type: string, fields: Record<string, Held>, ...always: string[]) => {
    if (chartIsMap) return dictOf(fields);
    const printed = Object.entries(fields).filter(([field, held]) => always.includes(field) || isTrue(bare(held)));
    return new Struct(type, fields, { json: new Map(printed.map(([field, held]) => [yamlKey(field), held])) });
  };
  const list = (items: Held[], type: string) => (chartIsMap ? new List(items) : nilIfEmpty(new List(items, type)));
  const texts = (items: readonly string[]) => list(items.map(encode), '[]string');
  const annotations = new Dict(
    new Map(Array.from(metadata.annotations, ([key, text]) => [encode(key), encode(text)])),
    STRING_MAP,
  );
  annotations.isNil = annotations.entries.size === 0;
  const maintainers = metadata.maintainers.map((person) =>
    record('*chart.Maintainer', { Name: encode(person.name), Email: encode(person.email), URL: encode(person.url) }),
  );
  const dependencyRecords = dependencies.map((dependency) => {
    const imports = dependency.imports.map(({ child, parent }) =>
      dictOf({ child: encode(child), parent: encode(parent) }, STRING_MAP),
    );
    const fields = {
      Name: encode(dependency.alias || dependency.name),
      Version: encode(dependency.version),
      Repository: encode(dependency.repository),
      Condition: encode(dependency.condition),
      Tags: texts(dependency.tags),
      Enabled: true,
      ImportValues: list(imports, ANY_LIST),
      Alias: dependency.alias,
    };
    return record('*chart.Dependency', fields, 'Name', 'Repository');
  });
  const fields = Object.entries({
    Name: encode(name),
    Home: encode(metadata.home),
    Sources: texts(metadata.sources),
    Version: metadata.version,
    Description: encode(metadata.description),
    Keywords: texts(metadata.keywords),
    Maintainers: list(maintainers, '[]*chart.Maintainer'),
    Icon: encode(metadata.icon),
    APIVersion: encode(metadata.apiVersion),
    Condition: encode(metadata.condition),
    Tags: encode(metadata.tags),
    AppVersion: encode(metadata.appVersion),
    Deprecated: metadata.deprecated,
    Annotations: annotations,
    KubeVersion: encode(metadata.kubeVersion),
    Dependencies: list(dependencyRecords, '[]*chart.Dependency'),
    Type: metadata.type,
    IsRoot: path.length === 0,
  }).map(
    ([field, value]) =>
      [field, label(value, { name: `Chart.${field}`, span: metadata.spanOf(yamlKey(field)) })] as const,
  );
  return record('struct { chart.Metadata; IsRoot bool }', Object.fromEntries(fields), 'IsRoot');
}
