// The layout of src/, and the lint rule that holds it. docs/architecture.md says what each folder is for.
import path from 'node:path';

/**
 * For each folder that has folders in it: its children, highest first. An import may only point down such a list.
 * A child is a folder or a file; `*` stands for all files that are not named. An `index.ts` is always the highest.
 */
const ORDER = {
  src: 'app cli worker index.ts library project course exchange language diagnostics cluster analysis flux engine helm model yaml go base',
  'src/app': 'main.tsx App.tsx offline.ts panels controls state storage *',
  'src/app/panels':
    'header disk drafts layout lessons import share export editor tree examples settings search note result output ' +
    'questions assist problems report compare charts remotes steps graph check shrink releases',
  'src/cli': 'main.ts commands serve check fetch git *',
  'src/project': 'builds files',
  'src/project/builds': '* check diff repository',
  'src/project/files': 'import served *',
  'src/course': 'lessons.ts examples making sharing judging format *',
  'src/exchange': 'charts export github archive secrets report verdict link.ts link *',
  'src/exchange/report': '* shell lines.ts shapes.ts',
  'src/diagnostics': 'shrink cluster quoted-errors hints.ts explain.ts upstream answers rules deprecated fixes *',
  'src/diagnostics/deprecated': 'update-all.ts update-field.ts vars *',
  'src/diagnostics/answers': 'answers.ts complete-fix.ts expectation.ts search.ts causes edits *',
  'src/diagnostics/rules': 'errors lints *',
  'src/diagnostics/rules/errors': 'explain-failure.ts guesses * pages',
  'src/analysis': 'compare questions releases effects origins decisions steps * workspace-graph',
  'src/cluster': 'check.ts blame validate.ts read.ts kinds.ts custom rules checks schema *',
  'src/language': 'actions charts resources completion *',
  'src/flux': '* folder',
  'src/engine': '* wording pipeline steps resource files errors',
  'src/engine/steps/generators': 'generators.ts charts *',
  'src/engine/steps': 'generators patches transformers vars replacements name-references *',
  'src/engine/resource': 'field-paths select * charts schema',
  'src/helm': 'render.ts trace output objects values chart functions template data *',
  'src/helm/functions': 'all.ts crypto formats time *',
  'src/yaml': 'edit tolerant print convert parse *',
};

/** Other layers enter a layer through its `index.ts`. These parts load on their own, so each has one instead. */
export const PARTS = [
  'src/flux/folder',
  'src/project/files',
  'src/project/builds',
  'src/cluster/schema',
  'src/diagnostics/cluster',
  ...['archive', 'charts', 'export', 'github', 'report', 'secrets'].map((part) => `src/exchange/${part}`),
];

/** Why one file may not import another, if it may not. Both paths start at the root of the repository. */
function importProblem(importer, imported) {
  return directionProblem(importer, imported) ?? entryProblem(importer, imported);
}

function entryProblem(importer, imported) {
  const layerOf = (file) => file.split('/', 2).join('/');
  const entry = `${PARTS.find((part) => imported.startsWith(`${part}/`)) ?? layerOf(imported)}/index.ts`;
  if (imported === 'src/index.ts' || (importer === 'src/index.ts' && imported.startsWith('src/library/')))
    return undefined;
  if (layerOf(importer) !== layerOf(imported)) return imported === entry ? undefined : `Import this from ${entry}.`;
  return imported === entry ? 'An entry is for other layers. Inside a layer, import the file itself.' : undefined;
}

function directionProblem(importer, imported) {
  const [from, to] = [importer.split('/'), imported.split('/')];
  let depth = 0;
  while (from[depth] === to[depth] && depth < from.length - 1 && depth < to.length - 1) depth++;
  const folder = from.slice(0, depth).join('/');
  const isBetweenFiles = depth === from.length - 1 && depth === to.length - 1;
  if (isBetweenFiles && !ORDER[folder]) return undefined;
  if (from[depth] === 'index.ts' && folder !== 'src') return undefined;

  const order = ORDER[folder]?.split(' ') ?? [];
  const rankOf = (parts) =>
    order.indexOf(depth < parts.length - 1 || order.includes(parts[depth]) ? parts[depth] : '*');
  const [above, below] = [rankOf(from), rankOf(to)];
  if (above < 0 || below < 0) return `Give ${from[depth]} and ${to[depth]} a place in ${folder}, in scripts/layers.js.`;
  return above > below ? `In ${folder}, imports point down this list only: ${order.join(', ')}.` : undefined;
}

const imports = {
  create(context) {
    const importer = path.relative(context.cwd, context.filename).replaceAll(path.sep, '/');
    const check = ({ source }) => {
      if (typeof source?.value !== 'string' || !/^\..*\.tsx?$/.test(source.value)) return;
      const message = importProblem(importer, path.posix.join(importer, '..', source.value));
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
      TSImportType: check,
    };
  },
};

export default { meta: { name: 'layers' }, rules: { imports } };
