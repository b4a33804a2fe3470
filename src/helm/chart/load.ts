// Sorts the files of a folder or an archive into a chart and its subcharts.
import { describeLimit, groupBy, LIMITS } from '../../base/index.ts';
import { compareBytes, goQuote } from '../../go/index.ts';
import { readHelmIgnore } from '../../model/index.ts';
import { HelmFailure, invalidChart } from '../failure.ts';
import type { ChartFiles } from '../types.ts';
import { unpack } from './archive.ts';
import type { Chart, ChartFile } from './chart.ts';
import { checkMetadata, readMetadata, readRequirements } from './metadata.ts';

export function loadChart(files: ChartFiles, path: string): Chart {
  if (files.list(path)) return chartOf(filesInFolder(files, path), 0);
  if (files.content(path) === undefined)
    throw new HelmFailure(`path ${goQuote(path)} not found`, { code: 'chart-missing' });
  try {
    return chartOf(unpack(fileAt(files, path, path)), 0);
  } catch (thrown) {
    if (!(thrown instanceof HelmFailure) || !thrown.message.startsWith('gzip:')) throw thrown;
    throw invalidChart(`file '${path}' does not appear to be a gzipped archive`);
  }
}

function fileAt(files: ChartFiles, path: string, name: string): ChartFile {
  return { name, content: () => files.content(path) ?? '', source: () => files.source(path) };
}

function tooLarge(limit: 'workspaceFiles' | 'nesting'): HelmFailure {
  return new HelmFailure(describeLimit(limit), { code: 'limit', problem: describeLimit(limit) });
}

function filesInFolder(files: ChartFiles, root: string): ChartFile[] {
  const rulesPath = `${root}/.helmignore`;
  const source = files.content(rulesPath) === undefined ? undefined : files.source(rulesPath);
  const { ignores, problem } = readHelmIgnore(source?.text ?? '');
  if (problem) throw invalidChart(problem, source && { source, start: 0, end: 0 });
  const found: ChartFile[] = [];
  const walk = (prefix: string, names: readonly string[]) => {
    for (const name of names.toSorted(compareBytes)) {
      const path = `${root}/${prefix}${name}`;
      const children = files.list(path);
      if (ignores(prefix + name, children !== undefined)) continue;
      if (children) walk(`${prefix}${name}/`, children);
      else if (found.push(fileAt(files, path, prefix + name)) > LIMITS.workspaceFiles) throw tooLarge('workspaceFiles');
    }
  };
  walk('', files.list(root) ?? []);
  return found;
}

const NOT_IN_FILES = /^(?:Chart\.(?:yaml|lock)|values\.(?:yaml|schema\.json))$|^templates\/|^charts\/(?!.*\.prov$)/;

function chartOf(files: readonly ChartFile[], depth: number): Chart {
  if (depth > LIMITS.nesting) throw tooLarge('nesting');
  const sourceNamed = (name: string) => files.find((file) => file.name === name)?.source();
  const [definition, requirements] = [sourceNamed('Chart.yaml'), sourceNamed('requirements.yaml')];
  if (!definition) throw invalidChart('Chart.yaml file is missing');
  const own = readMetadata(definition);
  const dependencies = requirements && readRequirements(requirements);
  const metadata = dependencies ? { ...own, dependencies, listsDependencies: true } : own;
  checkMetadata(metadata);
  // The trace names these even where the render leaves them out, and by then the caller's files may have changed.
  for (const file of files) if (/^(?:crds|templates)\//.test(file.name)) file.source();
  const isRequirements = (name: string) => metadata.apiVersion !== 'v1' && /^requirements\.(?:yaml|lock)$/.test(name);
  return {
    metadata,
    values: sourceNamed('values.yaml'),
    schema: sourceNamed('values.schema.json'),
    templates: files.filter(({ name }) => name.startsWith('templates/')),
    files: files.filter(({ name }) => !NOT_IN_FILES.test(name) && !isRequirements(name)),
    subcharts: subchartsIn(files, metadata.name, depth),
  };
}

function subchartsIn(files: readonly ChartFile[], parent: string, depth: number): Chart[] {
  const inner = files.filter(({ name }) => /^charts\/[^_.]/.test(name) && !name.endsWith('.prov'));
  const folderOf = ({ name }: ChartFile) => name.split('/')[1] ?? '';
  const groups = groupBy(inner, folderOf).map((members) => [folderOf(members[0]), members] as const);
  return groups
    .sort(([left], [right]) => compareBytes(left, right))
    .map(([folder, members]) => {
      const moved = members.map((file) => ({ ...file, name: file.name.slice(`charts/${folder}/`.length) }));
      try {
        return chartOf(folder.endsWith('.tgz') && members[0] ? unpack(members[0]) : moved, depth + 1);
      } catch (thrown) {
        if (!(thrown instanceof HelmFailure) || thrown.error.cause.code === 'limit') throw thrown;
        throw invalidChart(`error unpacking subchart ${folder} in ${parent}: ${thrown.message}`, thrown.error.span);
      }
    });
}
