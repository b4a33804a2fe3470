// What a chart says about its values: in `values.yaml` and its comments, in its schema, and in its templates.
import {
  asText,
  getOrCreate,
  isSameList,
  RecentMap,
  withoutByteOrderMark,
  type FileContent,
} from '../../base/index.ts';
import { packedFiles } from '../../helm/index.ts';
import { childAt, ITEM, readOutline, valueIn, type OutlineNode } from '../../yaml/index.ts';
import { commentsIn } from './comments.ts';

export interface KnownValue {
  /** A list has its items under `ITEM`, all in one. */
  readonly children: Map<string, KnownValue>;
  type?: 'map' | 'list' | 'flag' | 'scalar';
  /** YAML, as it is written. For a map, only if it is empty. */
  byDefault?: string;
  description?: string;
  /** YAML that is commented out below an empty default. */
  example?: string;
  choices?: string[];
}

/** By the path from the chart's folder. */
type ChartFiles = ReadonlyMap<string, FileContent>;

/** Deeper subcharts and schemas are left out, since a schema can refer to itself. */
const DEEPEST = 12;

const cache = new RecentMap<string, { contents: unknown[]; values: KnownValue }>();

export function knownValues(files: Record<string, FileContent>, folder: string): KnownValue {
  const own = below(new Map(Object.entries(files)), folder === '.' ? '' : `${folder}/`);
  const contents = [...own].flat();
  const cached = cache.get(folder);
  if (cached && isSameList(cached.contents, contents)) return cached.values;
  const values: KnownValue = { children: new Map() };
  addChart(values, values, own, 0);
  cache.set(folder, { contents, values });
  return values;
}

/** What is added first stays, so a parent's default wins over its subchart's. */
function addChart(values: KnownValue, top: KnownValue, files: ChartFiles, depth: number): void {
  const textAt = (path: string): string => textOf(files.get(path));
  const text = textAt('values.yaml');
  const comments = commentsIn(text);
  const addDefaults = (node: OutlineNode, parent: KnownValue, path: string[]): void => {
    for (const child of node.children) {
      if (child.key === undefined || child.key === '<<') continue;
      const inner = [...path, child.key];
      // All charts share `global`.
      const value = childOf(inner.join() === 'global' ? top : parent, child.key);
      const written = comments.valueOf(child);
      value.type ??= typeOf(child, written);
      if (!inner.includes(ITEM) && (value.type !== 'map' || written.startsWith('{'))) value.byDefault ??= written;
      value.description ??= comments.about(child, inner);
      value.example ??= comments.exampleUnder(child);
      addDefaults(child, value, inner);
    }
  };
  addDefaults(readOutline(text, { joinsFlowLines: true }), values, []);
  addSchema(values, textAt('values.schema.json'));
  for (const path of files.keys()) if (path.startsWith('templates/')) addReads(values, top, textAt(path));
  if (depth === DEEPEST) return;

  const dependencies = ['Chart.yaml', 'requirements.yaml'].flatMap(
    (file) => childAt(readOutline(textAt(file)), 'dependencies')?.children ?? [],
  );
  for (const subchart of subchartsIn(files)) {
    const name = valueIn(readOutline(textOf(subchart.get('Chart.yaml'))), 'name');
    const uses = dependencies.filter((each) => valueIn(each, 'name') === name);
    for (const key of uses.length > 0 ? uses.map((each) => valueIn(each, 'alias') || name) : [name]) {
      const value = Object.assign(childOf(values, key), { type: 'map' as const });
      value.description ??= `The values of the subchart ${name}.`;
      addChart(value, top, subchart, depth + 1);
    }
  }
  for (const dependency of dependencies) {
    const [condition = ''] = valueIn(dependency, 'condition').split(',');
    if (condition) condition.trim().split('.').reduce(childOf, values).type ??= 'flag';
  }
}

function typeOf({ children }: OutlineNode, written: string): KnownValue['type'] {
  if (children[0]?.key === ITEM || written.startsWith('[')) return 'list';
  if (children[0]?.key !== undefined || written.startsWith('{')) return 'map';
  if (/^(?:true|false)$/.test(written)) return 'flag';
  return /^(?:null|~|\*.*|)$/.test(written) ? undefined : 'scalar';
}

/** Many charts read values, such as `nameOverride`, that have no default. */
function addReads(values: KnownValue, top: KnownValue, template: string): void {
  for (const [, path = ''] of template.matchAll(/\.Values((?:\.\w+)+)/g)) {
    const keys = path.split('.').slice(1);
    keys.reduce(childOf, keys[0] === 'global' ? top : values);
  }
}

type Schema = Record<string, unknown>;

const SCHEMA_TYPES = new Map<unknown, KnownValue['type']>([
  ['object', 'map'],
  ['array', 'list'],
  ['boolean', 'flag'],
]);

/** References can make a small schema describe endless values. */
const MOST_SCHEMA_VALUES = 50_000;

function addSchema(values: KnownValue, json: string): void {
  const asSchema = (value: unknown): Schema => (typeof value === 'object' && value ? (value as Schema) : {});
  let root: Schema;
  try {
    root = asSchema(JSON.parse(json));
  } catch {
    return;
  }
  const waiting = [{ schema: root, value: values, depth: 0 }];
  for (const { schema, value, depth } of waiting) {
    const add = (inner: unknown, into: KnownValue) =>
      waiting.push({ schema: asSchema(inner), value: into, depth: depth + 1 });
    const { description, type, enum: choices, properties, items, $ref } = schema;
    if (typeof description === 'string') value.description ??= description;
    if (Array.isArray(choices)) value.choices ??= choices.filter((each) => typeof each !== 'object').map(String);
    value.type ??= SCHEMA_TYPES.get(type);
    if (depth === DEEPEST || waiting.length > MOST_SCHEMA_VALUES) continue;
    if (typeof $ref === 'string' && $ref.startsWith('#/'))
      add(
        $ref
          .split('/')
          .slice(1)
          .reduce((at, key) => asSchema(at[key]), root),
        value,
      );
    for (const [key, inner] of Object.entries(asSchema(properties))) add(inner, childOf(value, key));
    if (items) add(items, childOf(value, ITEM));
  }
}

function subchartsIn(files: ChartFiles): ChartFiles[] {
  return [...files].flatMap(([path, content]) => {
    const folder = /^(charts\/[^/]+\/)Chart\.yaml$/.exec(path)?.[1];
    if (folder) return [below(files, folder)];
    const unpacked = /^charts\/[^/]+\.tgz$/.test(path) ? packedFiles(content) : undefined;
    return unpacked ? [unpacked] : [];
  });
}

function below(files: ChartFiles, prefix: string): ChartFiles {
  const inside = [...files].filter(([path]) => path.startsWith(prefix));
  return new Map(inside.map(([path, content]) => [path.slice(prefix.length), content]));
}

function childOf(parent: KnownValue, key: string): KnownValue {
  parent.type ??= key === ITEM ? 'list' : 'map';
  return getOrCreate(parent.children, key, () => ({ children: new Map() }));
}

function textOf(content: FileContent = ''): string {
  return withoutByteOrderMark(asText(content) ?? '').replace(/\r\n?/g, '\n');
}
