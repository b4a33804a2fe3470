import {
  allReferences,
  argoOptionsIn,
  firstLineOf,
  fluxReferences,
  fluxReferencesOf,
  fluxKustomizationsIn,
  isKustomizationFile,
  kustomizationFolders,
  manifestsIn,
  ReferenceWalker,
} from '../../../analysis/index.ts';
import { folderName, groupBy, listed, quoted } from '../../../base/index.ts';
import { treeOf } from '../../../engine/index.ts';
import { baseName, folderOf, pathIn, relativePath } from '../../../go/index.ts';
import type { Workspace } from '../../../model/index.ts';
import { appendItems, documentsOf, field, sourceOf, type Source } from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import type { Lint } from './lint.ts';
import type { TraceIndex } from './trace-index.ts';

/** Files that are often kept beside manifests: documentation, scripts, and the files of other tools. */
const NOT_FOR_KUSTOMIZE =
  /(^|\/)(\.(?!env)[^/]+(\/|$)|(README|LICENSE|NOTICE|OWNERS|CODEOWNERS|Makefile|Dockerfile)[^/]*$)|\.(md|rst|adoc|sh|go|png|svg)$/;

export function unusedFile({ trace: { workspace }, layers }: TraceIndex): Lint[] {
  const references = allReferences(workspace);
  const named = new Set([...references.map(({ path }) => path), ...usedByDelivery(workspace)]);
  // Helm and git read whole folders.
  const takenWhole = new Set([
    ...references.filter(({ field }) => field.endsWith('.chartHome')).map(({ path }) => path),
    ...(workspace.remotes ?? []).map(({ path }) => path),
    ...Object.keys(workspace.files).flatMap((path) => (baseName(path) === 'Chart.yaml' ? folderOf(path) : [])),
  ]);
  const owners = new Set(kustomizationFolders(workspace));
  const unused = Object.entries(workspace.files).flatMap(([written, content]) => {
    const path = pathIn(written);
    if (named.has(path) || takenWhole.has(path) || isKustomizationFile(path) || NOT_FOR_KUSTOMIZE.test(path)) return [];
    const folders = foldersOf(path);
    if (folders.some((folder) => takenWhole.has(folder))) return [];
    return [{ source: sourceOf(path, content), owner: folders.find((folder) => owners.has(folder)) }];
  });
  return groupBy(unused, ({ owner }) => owner).map((files) => {
    const [{ owner }] = files;
    const sources = files.map(({ source }) => source);
    const layer = owner === undefined ? undefined : layers.get(owner);
    return {
      code: 'unused-file',
      facts: sources.map(({ file }) => file),
      title: `No kustomization uses ${listed(
        sources.map(({ file }) => quoted(file)),
        3,
      )}`,
      details: [
        'kustomize reads only the files that a kustomization names. It does not load the other files of a folder automatically.',
      ],
      help: `If the build needs such a file, list it${owner === undefined ? '' : ` in ${folderName(owner)}`}: under \`resources\`, \`patches\` or a generator.`,
      marks: sources.map((source) => mark(firstLineOf(source), 'not used')),
      propose: () => {
        const entries = sources.filter(holdsResources).map(({ file }) => relativePath(owner ?? '.', file));
        const title = `Add ${listed(entries.map(quoted), 3)} to \`resources\``;
        return [layer && entries.length > 0 && { title, edits: appendItems(layer.node, 'resources', entries) }];
      },
    };
  });
}

/** Flux and Argo CD read their own objects, and Flux finds files that no kustomization lists. */
function usedByDelivery(workspace: Workspace): (string | undefined)[] {
  const all = manifestsIn(workspace, 'flux').flatMap(fluxKustomizationsIn);
  const tree = treeOf(workspace);
  const walker = new ReferenceWalker(workspace, tree);
  return [
    ...fluxReferencesOf(workspace, workspace.dir, walker).map(({ path }) => path),
    ...all.flatMap((each) =>
      each.source ? fluxReferences(tree, each.dir, each, walker, each).map(({ path }) => path) : [],
    ),
    ...manifestsIn(workspace, 'argo').flatMap((source) => (argoOptionsIn(source).length > 0 ? source.file : [])),
  ];
}

/** The folders that contain a path, the nearest first. */
function foldersOf(path: string): string[] {
  const parent = folderOf(path);
  return parent === '.' ? [parent] : [parent, ...foldersOf(parent)];
}

function holdsResources(source: Source): boolean {
  const documents = documentsOf(source);
  return documents.length > 0 && documents.every((node) => field(node, 'kind') && field(node, 'metadata', 'name'));
}
