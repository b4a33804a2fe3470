// Reads and checks `Chart.yaml`.
import { memoize } from '../../base/index.ts';
import { baseName, goQuote } from '../../go/index.ts';
import { field, textOf, type Source } from '../../yaml/index.ts';
import { invalidChart } from '../failure.ts';
import { parseVersion } from '../functions/semver.ts';
import type { Dependency, Metadata } from './chart.ts';
import { DecodeError, Fields } from './fields.ts';

/** Each space becomes a plain one, and what cannot be printed goes. */
const sanitized = (text: string): string => text.replace(/\s/g, ' ').replace(/[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, '');

function reading<Result>(file: string, read: (fields: Fields) => Result): (source: Source) => Result {
  return memoize((source) => {
    try {
      return read(Fields.of(source, 'chart.Metadata'));
    } catch (thrown) {
      throw thrown instanceof DecodeError
        ? invalidChart(`cannot load ${file}: ${thrown.message}`, thrown.span)
        : thrown;
    }
  });
}

export const readMetadata = reading('Chart.yaml', (fields): Metadata => {
  const text = (name: string, owner = fields) => sanitized(owner.text(name));
  return {
    name: text('name'),
    home: text('home'),
    sources: fields.texts('sources').map(sanitized),
    version: fields.text('version'),
    description: text('description'),
    keywords: fields.texts('keywords').map(sanitized),
    maintainers: fields
      .structs('maintainers')
      .map((person) => ({ name: text('name', person), email: text('email', person), url: text('url', person) })),
    icon: text('icon'),
    apiVersion: fields.text('apiVersion') || 'v1',
    condition: text('condition'),
    tags: text('tags'),
    appVersion: text('appVersion'),
    deprecated: fields.text('deprecated') === 'true',
    annotations: fields.textMap('annotations'),
    kubeVersion: text('kubeVersion'),
    dependencies: dependenciesIn(fields),
    listsDependencies: fields.node('dependencies')?.kind === 'sequence',
    type: fields.text('type'),
    spanOf: fields.spanOf,
  };
});

/** Older charts list their dependencies in a file of their own. */
export const readRequirements = reading('requirements.yaml', (fields) =>
  fields.node('dependencies') ? dependenciesIn(fields) : undefined,
);

function dependenciesIn(chart: Fields): Dependency[] {
  return chart.structs('dependencies').map((fields) => ({
    name: sanitized(fields.text('name')),
    version: sanitized(fields.text('version')),
    repository: sanitized(fields.text('repository')),
    condition: sanitized(fields.text('condition')),
    tags: fields.texts('tags').map(sanitized),
    imports: fields
      .items('import-values')
      .map((item) =>
        item.kind === 'scalar'
          ? { child: `exports.${item.value}`, parent: '.' }
          : { child: textOf(field(item, 'child')), parent: textOf(field(item, 'parent')) },
      ),
    alias: fields.text('alias'),
    spanOf: fields.spanOf,
  }));
}

export function checkMetadata({ name, version, type, dependencies, spanOf }: Metadata): void {
  const fail = (problem: string, span = spanOf('name')): never => {
    throw invalidChart(`validation: ${problem}`, span);
  };
  if (name === '') fail('chart.metadata.name is required');
  if (name !== baseName(name)) fail(`chart.metadata.name ${goQuote(name)} is invalid`);
  if (version === '') fail('chart.metadata.version is required', spanOf('version'));
  if (!parseVersion(version)) fail(`chart.metadata.version ${goQuote(version)} is invalid`, spanOf('version'));
  if (!['', 'application', 'library'].includes(type))
    fail('chart.metadata.type must be application or library', spanOf('type'));
  const seen = new Set<string>();
  for (const dependency of dependencies) {
    const key = dependency.alias || dependency.name;
    if (!/^[\w-]*$/.test(dependency.alias)) {
      fail(`dependency ${goQuote(dependency.name)} has disallowed characters in the alias`, dependency.spanOf('alias'));
    }
    if (seen.has(key)) fail(`more than one dependency with name or alias ${goQuote(key)}`, dependency.spanOf('name'));
    seen.add(key);
  }
}
