// An entry whose path leads nowhere, or to the wrong thing.
import { RE2JS } from 're2js';
import {
  addFile,
  allReferences,
  firstLineOf,
  freePath,
  isKustomizationFile,
  kustomizationFolders,
  kustomizationSource,
  setOptions,
  sourceIn,
  type Edit,
} from '../../../analysis/index.ts';
import { folderName, listed, nearest, quoted } from '../../../base/index.ts';
import { baseName, folderOf, isInOrBelow, joinPath, pathIn, relativePath } from '../../../go/index.ts';
import type { Workspace } from '../../../model/index.ts';
import {
  columnAt,
  insertAfter,
  itemsOf,
  moveItems,
  removeNodes,
  replaceText,
  replaceValue,
  textAt,
  textOf,
  writtenAt,
  type Node,
  type Span,
} from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import { relocate } from '../../fixes/restructure.ts';
import {
  contextOf,
  errorWithoutFix,
  MOST_CHOICES,
  type CauseOf,
  type ErrorFinding,
  type Explainers,
  type FailureContext,
} from './failure-context.ts';
import { noKustomization } from './folders.ts';
import { otherSourceForms } from './generator-sources.ts';
import { foldersOfBuild, listingAt, moveListing, referencesOfBuild } from './listings.ts';

export const PATHS = {
  'not-found': notFound,
  'file-outside-root': outsideRoot,
  'is-a-folder': ({ path }) =>
    errorWithoutFix(
      'wrong-path',
      `${folderName(path)} is a folder, where a file is needed`,
      'List each file by its own path.',
    ),
  'is-a-file': (cause, context) => {
    if (!cause.span) return noKustomization(pathIn(cause.path), context);
    const entry = writtenAt(cause)?.node;
    return {
      ...errorWithoutFix(
        'wrong-path',
        `${quoted(pathIn(cause.path))} is a file, where a folder is needed`,
        'A component is a folder with a kustomization of `kind: Component`.',
      ),
      proposals: [
        isKustomizationFile(cause.path)
          ? nameFolder(entry, context.dir, cause.path)
          : entry && {
              title: 'List it under `resources`',
              edits: moveItems([entry], context.failure.layer?.node, 'resources'),
            },
      ],
    };
  },
  'empty-path': (cause) => ({
    ...errorWithoutFix('wrong-path', 'This entry is empty', 'Write a path after the dash, or remove the entry.'),
    proposals: [{ title: 'Remove the entry', edits: removeNodes(writtenAt(cause)?.node) }],
  }),
  'absolute-base': (cause, { dir }) => ({
    ...errorWithoutFix(
      'wrong-path',
      `The path of a base or component must be relative, but ${quoted(cause.path)} is absolute`,
      'Write the path relative to the folder of this kustomization.',
    ),
    proposals: [changePath(writtenAt(cause)?.node, relativePath(dir, cause.path))],
  }),
  'base-outside-repository': ({ path }) =>
    errorWithoutFix(
      'wrong-path',
      `A remote base lists ${folderName(path)}, which is outside its repository`,
      'A remote may use only folders of its own repository, and other URLs.',
    ),
} satisfies Partial<Explainers>;

function notFound(cause: CauseOf<'not-found'>, context: FailureContext): ErrorFinding {
  const { workspace, dir } = context;
  const path = pathIn(cause.path);
  if (!cause.span) return noKustomization(path, context);
  const entry = writtenAt(cause)?.node;
  const written = textOf(entry) || relativePath(dir, path);
  if (/[*?]/.test(path)) return wildcard(entry, path, context);

  const within = contextOf(context, 'entry');
  const isLayerEntry = within?.entry.span === cause.span && within.field !== 'patchesStrategicMerge';
  const code = isLayerEntry ? 'resource-not-found' : 'input-file-not-found';
  if (entry?.kind === 'scalar' && entry.style === 'plain' && entry.span && /\n\s*\S/.test(textAt(entry.span)))
    return { code, ...joinedEntries(entry, entry.span) };
  const siblings = itemsOf(writtenAt(cause)?.parent?.node).map((item) => pathIn(dir, textOf(item)));
  const candidates = [...Object.keys(workspace.files), ...(isLayerEntry ? kustomizationFolders(workspace) : [])];
  const meant = nearestPaths(
    pathIn(
      dir,
      written
        .replace(/^[^=]*=/, '')
        .replaceAll('\\', '/')
        .trim(),
    ),
    candidates.filter((each) => !isKustomizationFile(each) && each !== dir && !siblings.includes(each)),
  );
  const otherForms = otherSourceForms(cause.span, context);
  const listing = listingAt(workspace, cause.span);
  // The entry may be right, and in the wrong kustomization.
  const homes = foldersOfBuild(workspace).filter((other) => {
    const there = pathIn(other, written);
    return (
      candidates.includes(there) && there !== other && !referencesOfBuild(workspace).some((each) => each.path === there)
    );
  });
  const isOutside = (other: string): boolean =>
    Object.hasOwn(workspace.files, other) &&
    workspace.loadRestrictor !== 'none' &&
    !isInOrBelow(joinPath('/', other), joinPath('/', dir));
  return {
    code,
    title: `There is no ${isLayerEntry ? 'file or folder' : 'file'} ${quoted(path)}`,
    details: [
      `The path ${quoted(written)} is relative to ${folderName(dir)}, where the kustomization is.${isLayerEntry ? '' : ' The folders of its bases are not searched.'}`,
      written.includes('\\') && 'Folders are separated by `/`; a backslash is part of the name.',
      meant.length > 0 && `The nearest that exists: ${listed(meant.map(quoted))}.`,
    ],
    help: 'Correct the path, or add the file.',
    marks: [
      mark(cause, 'does not exist'),
      mark(otherForms.length > 0 ? writtenAt(cause)?.parent?.entry?.key : undefined, 'takes paths of files'),
      ...meant.map((other) =>
        mark(firstLineOf(sourceIn(workspace, other) ?? kustomizationSource(workspace, other)), 'this exists'),
      ),
    ],
    proposals: [
      ...otherForms,
      ...meant.filter((other) => !isOutside(other)).map((other) => changePath(entry, relativePath(dir, other))),
      ...homes.slice(0, 2).map((home) => listing && moveListing(workspace, listing, home)),
      ...meant.filter(isOutside).map((other) => ({
        title: `Copy ${quoted(other)} to ${quoted(path)}`,
        edits: copyFile(workspace, other, path),
        isWorkaround: homes.length > 0,
      })),
    ],
  };
}

/** To correct the path would silently drop all lines but one. */
function joinedEntries(entry: Node, span: Span): Omit<ErrorFinding, 'code'> {
  const text = textAt(span);
  const paths = text
    .split('\n')
    .map((line) => line.trim().replace(/^- +/, ''))
    .filter(Boolean);
  const second = { ...span, start: span.start + /^.*\s+/.exec(text)![0].length };
  const dash = `\n${' '.repeat(Math.max(0, columnAt(span.source, span.start) - 2))}- `;
  const isItem = writtenAt(entry)?.parent?.node.kind === 'sequence';
  return {
    title: `Several lines are read as one path, ${quoted(textOf(entry))}`,
    details: ['A line that is indented further than the dash before it becomes part of that item.'],
    help: 'Start each item with a dash, in the same column as the others.',
    marks: [mark({ span: second }, 'continues the line before it'), mark(entry, 'does not exist')],
    proposals: [isItem && { title: 'Make each line an item of its own', edits: replaceText(span, paths.join(dash)) }],
  };
}

/** A near name in the same folder, else the same name in the nearest folder, else a near name elsewhere. */
function nearestPaths(path: string, candidates: readonly string[]): string[] {
  const [folder, name] = [folderOf(path), baseName(path)];
  const stemOf = (file: string): string => baseName(file).replace(/(?<=.)\.\w+$/, '');
  const near = (among: readonly string[]): string[] => {
    const stems = among.some((each) => stemOf(each) === stemOf(path))
      ? [stemOf(path)]
      : nearest(stemOf(path), among.map(stemOf), 2);
    return stems.flatMap((stem) => among.filter((each) => stemOf(each) === stem));
  };
  const cost = (other: string): number =>
    nearest(folder, [folderOf(other)]).length > 0 ? 0 : relativePath(folder, other).split('/').length;
  const byDistance = candidates.toSorted((left, right) => cost(left) - cost(right));
  const tiers = [
    () => candidates.filter((each) => each === path),
    () => near(candidates.filter((each) => folderOf(each) === folder)),
    () => byDistance.filter((each) => baseName(each) === name),
    () => near(byDistance),
  ];
  return tiers.reduce<string[]>((found, tier) => (found.length > 0 ? found : tier()), []).slice(0, MOST_CHOICES - 1);
}

function wildcard(entry: Node | undefined, pattern: string, { workspace, dir }: FailureContext): ErrorFinding {
  const wildcards = new Map([
    ['**/', '(.*/)?'],
    ['**', '.*'],
    ['*', '[^/]*'],
    ['?', '[^/]'],
  ]);
  const parts = pattern.split(/(\*\*\/?|[*?])/).map((part) => wildcards.get(part) ?? RE2JS.quote(part));
  const expression = RE2JS.compile(parts.join(''));
  const written = writtenAt(entry);
  const isPatchPath = written?.entry !== undefined;
  const item = isPatchPath ? written.parent : written;
  const alreadyListed = itemsOf(item?.parent?.node).map((other) => pathIn(dir, textOf(other)));
  const matches = [...Object.keys(workspace.files), ...kustomizationFolders(workspace)]
    .filter(
      (path) => expression.matches(path) && !isKustomizationFile(path) && path !== dir && !alreadyListed.includes(path),
    )
    .toSorted();
  const [first, ...others] = matches.map((path) => relativePath(dir, path));
  // Each new entry would need the same `target`.
  const isSimple = !isPatchPath || (item?.node.kind === 'mapping' && item.node.entries.length === 1);
  const rest = insertAfter(
    item?.node,
    others.map((path) => (isPatchPath ? { path } : path)),
  );
  return {
    code: 'wildcard-path',
    title: `Paths cannot have wildcards, so ${quoted(relativePath(dir, pattern))} is read as one file's name`,
    details: [
      matches.length > 0
        ? `As a pattern it would match ${listed(matches.map(quoted))}.`
        : 'As a pattern it would match nothing either.',
    ],
    help: 'List each file. `kustomize edit add resource` takes a pattern and writes the list for you.',
    marks: [
      mark(entry, 'not expanded'),
      ...matches.slice(0, MOST_CHOICES).map((path) => mark(firstLineOf(sourceIn(workspace, path)), 'would match')),
    ],
    proposals: [
      first !== undefined &&
        isSimple && {
          title: `List ${listed([first, ...others].map(quoted), 4)}`,
          edits: [...replaceValue(entry, first), ...rest],
        },
    ],
  };
}

function outsideRoot(cause: CauseOf<'file-outside-root'>, { workspace }: FailureContext): ErrorFinding {
  const [path, dir] = [pathIn(cause.path), pathIn(cause.root)];
  if (isKustomizationFile(path)) {
    return {
      ...errorWithoutFix(
        'file-outside-root',
        `${quoted(path)} is a kustomization, but is listed as a file`,
        'List its folder, not the file.',
      ),
      proposals: [nameFolder(writtenAt(cause)?.node, dir, path)],
    };
  }
  const inside = freePath(workspace, pathIn(dir, baseName(path)));
  const isShared = allReferences(workspace).some((reference) => reference.path === path && reference.dir !== dir);
  const { edits: rename } = changePath(writtenAt(cause)?.node, relativePath(dir, inside));
  return {
    code: 'file-outside-root',
    title: `The file ${quoted(path)} is outside ${folderName(dir)}, whose kustomization names it`,
    details: ['A kustomization may list any folder, but its files must be in its own folder or in a subfolder.'],
    help: `To share the file, give ${folderName(folderOf(path))} a kustomization that names it, and list that folder: a Component for a patch or a generator, a base for a resource.`,
    marks: [mark(cause, 'leads out of the folder'), mark(firstLineOf(sourceIn(workspace, path)), 'the file')],
    proposals: [
      isShared
        ? { title: `Copy the file into ${folderName(dir)}`, edits: [...copyFile(workspace, path, inside), ...rename] }
        : { title: `Move the file into ${folderName(dir)}`, edits: relocate(workspace, new Map([[path, inside]])) },
      { title: 'Build with `--load-restrictor LoadRestrictionsNone`', edits: setOptions({ loadRestrictor: 'none' }) },
    ],
  };
}

export function nameFolder(entry: Node | undefined, dir: string, kustomization: string): Proposal {
  const folder = relativePath(dir, folderOf(kustomization));
  return { title: `Name its folder, ${quoted(folder)}`, edits: replaceValue(entry, folder) };
}

/** An entry of a generator's `files` keeps its `key=`. */
export function changePath(entry: Node | undefined, path: string): Proposal {
  const key = /^[^=]*=/.exec(textOf(entry))?.[0] ?? '';
  return { title: `Change the path to ${quoted(path)}`, edits: replaceValue(entry, key + path) };
}

function copyFile({ files }: Workspace, from: string, to: string): Edit[] {
  return addFile(to, files[from] ?? '');
}
