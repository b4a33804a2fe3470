// A file or a folder has what is wanted, and no kustomization of this build lists it.
import {
  chartsFrom,
  documentsIn,
  fileAndLine,
  firstLineOf,
  isKustomizationFile,
  kustomizationIn,
  referencesFrom,
  sourceIn,
  statesOf,
  withoutHash,
  type Fact,
} from '../../../analysis/index.ts';
import { memoize, quoted } from '../../../base/index.ts';
import { firstState } from '../../../engine/index.ts';
import { baseName, folderOf, pathIn, relativePath } from '../../../go/index.ts';
import type { Layer } from '../../../model/index.ts';
import {
  appendItems,
  field,
  insertBefore,
  itemsOf,
  keyOf,
  textOf,
  type Node,
  type YamlValue,
} from '../../../yaml/index.ts';
import { mark, told, type Proposal } from '../../finding.ts';
import { entryOf, leavesIn, setting } from '../../inputs.ts';
import { EVIDENCE, type Cause } from '../cause.ts';
import { listName } from '../edits/entries.ts';
import { decodedBase64 } from '../edits/values.ts';
import type { BuildOutline } from '../outline.ts';
import { wantedLeaves } from './requests.ts';

/** A file, or a folder with all that it includes. */
interface Unlisted {
  readonly path: string;
  readonly isFolder: boolean;
  readonly documents: readonly Node[];
  /** Each key and value in it. */
  readonly words: ReadonlySet<string>;
  /** The folder of the nearest kustomization above it. */
  readonly distance: number;
}

const MOST = { searched: 300, fileLength: 300_000, named: 4, layers: 3, positions: 4 };

export function unlisted(outline: BuildOutline, fact: Fact): Cause[] {
  if (fact.kind === 'order') return [];
  const found = unlistedIn(outline).map((each) => ({ each, fit: fitOf(each, fact) }));
  return found
    .filter(({ fit }) => fit > 0.3)
    .toSorted((left, right) => right.fit - left.fit || left.each.distance - right.each.distance)
    .slice(0, MOST.named)
    .flatMap(({ each, fit }) =>
      layersFor(outline, each, fact).flatMap((layer, at) =>
        causeOf(outline, fact, each, layer, fit - at / 20 - each.distance / 50),
      ),
    );
}

const unlistedIn = memoize(({ trace: { workspace }, top, layers }: BuildOutline): Unlisted[] => {
  const used = new Set(referencesFrom(workspace, top.dir).map(({ path }) => path));
  const dirs = new Set(layers.map(({ dir }) => dir));
  const charts = new Set(chartsFrom(workspace, top.dir).map(({ name }) => name));
  const paths = Object.keys(workspace.files).flatMap((written) => {
    const path = isKustomizationFile(written) ? folderOf(pathIn(written)) : pathIn(written);
    return used.has(path) || dirs.has(path)
      ? []
      : { path, isFolder: isKustomizationFile(written), distance: relativePath(top.dir, path).split('/').length };
  });
  const folders = paths.filter(({ isFolder }) => isFolder).map(({ path }) => path);
  // A file in the folder of another kustomization is out of reach, and counts as a part of that folder.
  const isOwn = (path: string): boolean =>
    dirs.has(folderOf(path)) || (!folders.includes(folderOf(path)) && folderOf(path) !== '.' && isOwn(folderOf(path)));
  return paths
    .filter(({ path, isFolder }) => isFolder || isOwn(path))
    .toSorted((left, right) => left.distance - right.distance)
    .slice(0, MOST.searched)
    .flatMap((each) => {
      const references = each.isFolder ? referencesFrom(workspace, each.path) : [];
      // Another overlay of the same base, or of the same chart, is not a part that is missing.
      if (references.some(({ path, isComponent }) => path && dirs.has(path) && !isComponent)) return [];
      if (each.isFolder && chartsFrom(workspace, each.path).some(({ name }) => charts.has(name))) return [];
      const files = each.isFolder
        ? [
            ...new Set(
              references.flatMap(({ kustomization, path, isFolder }) => [
                kustomization,
                ...(path && !isFolder ? [path] : []),
              ]),
            ),
          ]
        : [each.path];
      const own = each.isFolder
        ? [kustomizationIn(workspace, each.path) ?? []].flat()
        : documentsIn(workspace, each.path);
      const texts = files
        .map((file) => sourceIn(workspace, file)?.text ?? '')
        .filter(({ length }) => length <= MOST.fileLength);
      const words = new Set(
        [...texts, ...own.map((node) => node.span?.source.text ?? ''), baseName(each.path)].flatMap(wordsOf),
      );
      return [{ ...each, documents: own, words }];
    });
});

function wordsOf(text: string): string[] {
  return text.split(/[^\w]+/).filter(Boolean);
}

/** The share of the new words of a fact that the file has. For what a rule leaves out, the words of its path. */
function fitOf({ words, documents, isFolder }: Unlisted, fact: Fact): number {
  const { path, actual, resource, wanted } = fact;
  const old = new Set(wordsOf(textOf(actual)));
  const share = (all: readonly string[]): number =>
    all.filter((word) => words.has(word)).length / Math.max(1, all.length);
  const keys = path.filter((key) => typeof key === 'string').flatMap(wordsOf);
  if (!resource)
    return words.has(textOf(field(wanted, 'kind'))) ||
      words.has('configMapGenerator') ||
      words.has('secretGenerator') ||
      words.has('builtin')
      ? share(
          leavesIn(wanted)
            .slice(0, 60)
            .flatMap(({ node }) => wordsOf(withoutHash(node.value))),
        )
      : 0;
  const isRule =
    isFolder ||
    documents.some((document) => !field(document, 'kind') || textOf(field(document, 'apiVersion')) === 'builtin');
  if (fact.kind === 'unwanted')
    return ['delete', 'null', 'remove', 'replace'].some((word) => words.has(word))
      ? share(keys.length > 0 ? keys.slice(-1) : wordsOf(firstState(resource).id.name)) * 0.8
      : 0;
  const values = wantedLeaves(fact)
    .slice(0, 60)
    .flatMap(({ node }) => wordsOf(plainText(fact, node.value)))
    .filter((word) => !old.has(word));
  const byValue = share(values) * (0.6 + 0.4 * share(keys.slice(-1)));
  return Math.max(
    byValue,
    (isRule && words.has('path')) || words.has('fieldPaths') ? share(keys) * 0.8 : 0,
    isRule && words.has('definitions') ? 0.4 : 0,
  );
}

function plainText({ resource, path }: Fact, text: string): string {
  return (resource?.id.kind === 'Secret' && path[0] === 'data' ? decodedBase64(text) : undefined) ?? withoutHash(text);
}

/** The layers that could list it: for a file, those above it. */
function layersFor(outline: BuildOutline, { path, isFolder }: Unlisted, { resource }: Fact): Layer[] {
  const distance = ({ dir }: Layer): number => relativePath(dir, path).split('/').length;
  const own = resource ? outline.layersOf(resource) : outline.layers;
  const layers = [...new Set([...own.toReversed(), ...outline.layers])];
  const reaching = layers.filter(({ dir }) => isFolder || !relativePath(dir, path).startsWith('..'));
  return reaching.toSorted((left, right) => distance(left) - distance(right)).slice(0, isFolder ? MOST.layers : 1);
}

/** The fields of a kustomization that could list it, by what it holds. */
function fieldsFor({ documents: [first], isFolder }: Unlisted, fact: Fact, layer: Layer): string[] {
  const has = (key: string): boolean => !!setting(layer.node, key);
  const usual = (keys: string[]): string[] => keys.toSorted((left, right) => Number(has(right)) - Number(has(left)));
  const kind = textOf(field(first, 'kind'));
  if (isFolder)
    return kind === 'Component'
      ? ['components']
      : fact.resource
        ? usual(['transformers', 'resources'])
        : usual(['resources', 'generators']);
  if (textOf(field(first, 'apiVersion')) === 'builtin')
    return [kind.endsWith('Generator') ? 'generators' : 'transformers'];
  if (kind !== '') return fact.resource ? usual(['patches', 'patchesStrategicMerge']).slice(0, 1) : ['resources'];
  const item = itemsOf(first)[0] ?? first;
  if (field(item, 'op')) return usual(['patches', 'patchesJson6902']).slice(0, 1);
  if (field(item, 'targets')) return ['replacements'];
  return first?.kind === 'mapping' && leavesIn(first).some(({ key }) => key === 'path')
    ? ['configurations']
    : first?.kind === 'mapping'
      ? ['crds']
      : [];
}

function causeOf(outline: BuildOutline, fact: Fact, file: Unlisted, layer: Layer, fit: number): Cause[] {
  const path = relativePath(layer.dir, file.path);
  const keys = fieldsFor(file, fact, layer);
  const generators =
    fact.resource && !file.isFolder
      ? layer.steps.filter(
          (step) => step.kind.endsWith('Generator') && statesOf(fact.resource!).some((state) => state.step === step),
        )
      : [];
  const [key] = keys;
  const list =
    generators[0] && fact.path[0] !== 'metadata'
      ? entryOf(generators[0])
      : key && (keyOf(setting(layer.node, key)) ?? layer.node);
  if (!list) return [];
  const start = file.documents[0] ?? firstLineOf(sourceIn(outline.trace.workspace, file.path));
  const what = file.isFolder ? `the folder ${quoted(file.path)}` : quoted(file.path);
  const { kind, name } = fact.resource ? firstState(fact.resource).id : { kind: '', name: '' };
  const entriesFor = (field: string): YamlValue[] => {
    const target = { kind, name };
    if (field === 'patchesJson6902')
      return [
        {
          path,
          target: { group: fact.resource?.id.group || undefined, version: fact.resource?.id.version, ...target },
        },
      ];
    if (field === 'patches')
      return [
        ...(file.documents[0]?.kind === 'mapping' ? [{ path }] : []),
        { path, target },
        { path, target: { kind } },
      ];
    return [field === 'replacements' ? { path } : path];
  };
  const propose = (): Proposal[] => [
    ...keys.flatMap((field) =>
      entriesFor(field).flatMap((entry) => {
        const title = `Add ${quoted(path)} to ${listName(field, layer)}`;
        const earlier = itemsOf(setting(layer.node, field)).slice(0, MOST.positions);
        return [
          { title, edits: appendItems(layer.node, field, [entry]) },
          ...(field === 'resources'
            ? []
            : earlier.map((item, at) => ({
                title: `${title}, at position ${at + 1}`,
                edits: insertBefore(item, [entry]),
              }))),
        ];
      }),
    ),
    ...generators.flatMap((step) =>
      (
        [
          ['envs', path],
          ['files', path],
          ['files', `${String(fact.path[1])}=${path}`],
        ] as const
      ).map(([field, entry]) => ({
        title: `Add ${quoted(entry)} to the generator's \`${field}\``,
        edits: appendItems(entryOf(step), field, [entry]),
      })),
    ),
  ];
  return [
    {
      code: 'not-listed',
      evidence: (EVIDENCE.nearMiss + 0.4) * fit,
      reason: `no kustomization in this build lists ${what}`,
      story: [
        told(start?.span, `${what} looks like what is missing`),
        told(list.span, `${fileAndLine(list.span)} does not list it`),
      ],
      details: ['kustomize reads only the files and folders that a kustomization names.'],
      marks: [mark(list, 'does not list it'), mark(start, 'is not in the build')],
      propose,
    },
  ];
}
