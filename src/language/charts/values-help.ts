// Completion and hover for the values that a kustomization gives to a chart.
import { allCharts, chartsFrom } from '../../analysis/index.ts';
import { listed } from '../../base/index.ts';
import { pathIn } from '../../go/index.ts';
import { fileAt, foldersOfChart, type Workspace } from '../../model/index.ts';
import { ITEM, renderYaml, valueIn, type OutlineNode } from '../../yaml/index.ts';
import type { Suggestion } from '../completion/suggestion.ts';
import { keyPathOf, type Cursor } from '../cursor.ts';
import type { FileRole } from '../file-role.ts';
import { markdownText } from '../markdown-text.ts';
import { knownValues, type KnownValue } from './known-values.ts';
import { inlineValuesAround } from './values-place.ts';

export interface ValuesContext {
  readonly workspace: Workspace;
  readonly file: string;
  readonly role: FileRole;
}

const MOST_HELP_LINES = 20;

export function completeValues(cursor: Cursor, context: ValuesContext): Suggestion[] {
  const { node, isInKey } = cursor;
  const value = valueOf(isInKey ? node.parent! : node, cursor, context);
  if (!value) return [];
  if (!isInKey && node.key !== undefined) return choicesOf(value);
  const item = value.children.get(ITEM);
  if (!item) return [...fieldsOf(value, cursor, node.column), ...(node.parent?.key === ITEM ? choicesOf(value) : [])];
  if (isInKey || node.isFlow) return [];
  // The dash is still missing.
  return fieldsOf(item, cursor, node.column + 2).map((each) => ({ ...each, insert: `- ${each.insert}` }));
}

/** Markdown about the key under the cursor. The chart's own words are escaped. */
export function valuesHelpAt(cursor: Cursor, context: ValuesContext): string | undefined {
  const value = cursor.isInKey ? valueOf(cursor.node, cursor, context) : undefined;
  return value && helpFor(value);
}

function valueOf(node: OutlineNode, cursor: Cursor, context: ValuesContext): KnownValue | undefined {
  const { workspace, file, role } = context;
  const inline = inlineValuesAround(cursor, role);
  const folders = inline ? foldersOfEntry(inline.parent!, cursor.root, role.dir) : foldersUsing(file, workspace);
  const folder = folders.find((each) => fileAt(workspace, pathIn(each, 'Chart.yaml')) !== undefined);
  if (folder === undefined) return undefined;
  return keyPathOf(node)
    .slice(inline ? keyPathOf(inline).length : 0)
    .reduce<KnownValue | undefined>((value, key) => value?.children.get(key), knownValues(workspace.files, folder));
}

/** This reads the outline, since a half-typed value makes the whole entry unreadable as YAML. */
function foldersOfEntry(entry: OutlineNode, root: OutlineNode, dir: string): string[] {
  const setting = (...keys: string[]): string => keys.map((key) => valueIn(entry, key)).find(Boolean) ?? '';
  const home = valueIn(root, 'helmGlobals', 'chartHome') || setting('chartHome');
  const chart = {
    name: setting('name', 'chartName'),
    repo: setting('repo', 'chartRepoUrl'),
    version: setting('version', 'chartVersion'),
  };
  return foldersOfChart(chart, home).map((folder) => pathIn(folder.startsWith('/') ? '' : dir, folder));
}

function foldersUsing(file: string, workspace: Workspace): string[] {
  const charts = [...chartsFrom(workspace, workspace.dir), ...allCharts(workspace)];
  return charts.flatMap(({ valuesFiles, folders }) => (valuesFiles.includes(file) ? folders : []));
}

function fieldsOf({ children }: KnownValue, { node, isInKey }: Cursor, column: number): Suggestion[] {
  const taken = new Set(node.parent?.children.filter((other) => other !== node).map(({ key }) => key));
  const nextLine = `:\n${' '.repeat(column + 2)}`;
  return [...children]
    .filter(([key]) => !taken.has(key))
    .map(([key, value]) => {
      const opening = node.isFlow
        ? ': '
        : value.type === 'map'
          ? nextLine
          : value.type === 'list'
            ? `${nextLine}- `
            : ': ';
      return {
        kind: 'key',
        label: key,
        insert: renderYaml(key) + (isInKey ? '' : opening),
        detail: value.byDefault?.includes('\n') ? undefined : value.byDefault?.slice(0, 40),
        help: helpFor(value),
        continues: !isInKey,
      };
    });
}

function choicesOf({ type, choices = type === 'flag' ? ['true', 'false'] : [] }: KnownValue): Suggestion[] {
  return choices.filter(Boolean).map((label) => ({ kind: 'value', label }));
}

function helpFor({ description, byDefault, example, choices, type, children }: KnownValue): string {
  const keys = type === 'map' ? [...children.keys()] : [];
  const paragraphs = [
    description && shortened(description).split('\n').map(markdownText).join('  \n'),
    choices && `**One of:** ${markdownText(listed(choices, 12))}`,
    byDefault && `**Default:**\n${fenced(byDefault.replace(/^\n/, ''))}`,
    example && `**Example:**\n${fenced(example)}`,
    keys.length > 0 && `**Keys:** ${markdownText(listed(keys, 12))}`,
  ];
  return paragraphs.filter(Boolean).join('\n\n') || 'The chart gives no default for this value.';
}

function fenced(yaml: string): string {
  const fence = (yaml.match(/`{3,}/g) ?? []).reduce((longest, run) => (run >= longest ? `${run}\`` : longest), '```');
  return `${fence}yaml\n${shortened(yaml)}\n${fence}`;
}

function shortened(text: string): string {
  const lines = text.split('\n');
  return lines.length > MOST_HELP_LINES ? [...lines.slice(0, MOST_HELP_LINES), '…'].join('\n') : text;
}
