// A folder that cannot serve as the base or component that it is listed as.
import {
  documentsIn,
  firstLineOf,
  freePath,
  isKustomizationFile,
  kustomizationFolders,
  kustomizationIn,
  kustomizationSource,
  moveFile,
  referencesFrom,
  setOptions,
  sourceIn,
  type Edit,
} from '../../../analysis/index.ts';
import { folderName, listed, nearest, quoted, sentence } from '../../../base/index.ts';
import { baseName, folderOf, isInOrBelow, joinPath, pathIn, relativePath } from '../../../go/index.ts';
import { field, moveItems, removeNodes, settingOf, writtenAt } from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import { addKustomization, relocate, setKind } from '../../fixes/restructure.ts';
import {
  contextOf,
  MOST_CHOICES,
  type CauseOf,
  type ErrorFinding,
  type Explainers,
  type FailureContext,
} from './failure-context.ts';

export const FOLDERS = {
  'no-kustomization': ({ root }, context) => noKustomization(pathIn(root), context),
  'several-kustomizations': ({ root }, { workspace }) => {
    const files = Object.keys(workspace.files).filter(
      (path) => isKustomizationFile(path) && folderOf(path) === pathIn(root),
    );
    return {
      code: 'several-kustomizations',
      title: `${sentence(folderName(root))} has more than one kustomization file`,
      details: [
        `It has ${listed(files.map((path) => quoted(baseName(path))))}, and kustomize does not choose between them.`,
      ],
      help: 'Keep one, and delete or rename the rest.',
      marks: files.map((path) => mark(firstLineOf(sourceIn(workspace, path)), 'a kustomization')),
    };
  },
  cycle,
  'remote-cycle': (cause) => ({
    code: 'cycle',
    title:
      cause.url === cause.earlier
        ? `The remote ${quoted(cause.url)} ends up listing itself`
        : `kustomize treats the remote ${quoted(cause.url)} as a cycle, because ${quoted(cause.earlier)} starts with the same text`,
    help:
      cause.url === cause.earlier
        ? 'Move the shared resources into a third folder, and list that folder in both kustomizations.'
        : 'kustomize compares the URLs as text. Add a `?ref=` to this URL to make them different.',
    marks: [mark(cause, 'is refused')],
  }),
  'component-misplaced': misplaced,
} satisfies Partial<Explainers>;

/** Only on a disk can a kustomization be there and not be found. */
const UNREADABLE = ', but kustomize cannot read it. The load restrictor refuses a symbolic link that leaves the folder';

export function noKustomization(dir: string, context: FailureContext): ErrorFinding {
  const { workspace } = context;
  const within = contextOf(context, 'entry');
  const files = Object.keys(workspace.files)
    .filter((path) => folderOf(path) === dir)
    .toSorted();
  const [misnamed] = nearest('kustomization.yaml', files.map(baseName)).concat(
    files.map(baseName).filter((name) => /^kustomi/i.test(name)),
  );
  const manifests = files.filter(
    (path) =>
      baseName(path) !== misnamed &&
      /\.(ya?ml|json)$/.test(path) &&
      documentsIn(workspace, path).some((document) => field(document, 'kind')),
  );
  const others = within ? [] : kustomizationFolders(workspace).slice(0, MOST_CHOICES);
  const kind = within?.field === 'components' ? 'Component' : 'Kustomization';
  return {
    code: 'no-kustomization',
    title: `There is no kustomization file in ${folderName(dir)}`,
    details: [
      'kustomize looks for `kustomization.yaml`, `kustomization.yml` or `Kustomization`, with exactly that spelling. It does not load the manifests of a folder automatically.',
      misnamed && `The folder has ${quoted(misnamed)}${isKustomizationFile(misnamed) ? UNREADABLE : ''}.`,
    ],
    help: 'Add a `kustomization.yaml` that lists the files under `resources`.',
    marks: [
      mark(within?.entry, 'this folder has no kustomization'),
      ...(misnamed ? [pathIn(dir, misnamed)] : manifests.slice(0, MOST_CHOICES)).map((path) =>
        mark(firstLineOf(sourceIn(workspace, path)), 'in the folder, and not read'),
      ),
    ],
    proposals: [
      misnamed !== undefined
        ? {
            title: `Rename ${quoted(misnamed)} to \`kustomization.yaml\``,
            edits: moveFile(pathIn(dir, misnamed), pathIn(dir, 'kustomization.yaml')),
          }
        : manifests.length > 0 && {
            title: `Add a kustomization that lists ${listed(manifests.map(baseName).map(quoted), 4)}`,
            edits: addKustomization(dir, kind, { resources: manifests.map(baseName) }),
          },
      ...others.map((other) => ({ title: `Build ${folderName(other)}`, edits: setOptions({ dir: other }) })),
    ],
  };
}

function cycle(cause: CauseOf<'cycle'>, context: FailureContext): ErrorFinding {
  const [base, visited] = [pathIn(cause.path), pathIn(cause.visited)];
  const { route, dir, workspace } = context;
  const start = [...route.map(({ layer }) => layer), dir].indexOf(base);
  if (start >= 0) {
    return {
      code: 'cycle',
      title: `${sentence(folderName(base))} ends up listing itself`,
      help: 'Move the shared resources into a third folder, and list that folder in both kustomizations.',
      marks: [
        mark(cause, `leads back to ${folderName(base)}`),
        ...route.slice(start).map((step) => mark(step, 'part of the cycle')),
      ],
      proposals: [{ title: 'Remove the entry that causes the cycle', edits: removeNodes(writtenAt(cause)?.node) }],
    };
  }
  const folder = freePath(workspace, pathIn(base, 'base'));
  return {
    code: 'base-contains-overlay',
    title: `${sentence(folderName(visited))} cannot use ${folderName(base)} as a base, because the base is a parent folder`,
    details: [
      'kustomize reports a cycle whenever a base is a parent of the folder that it builds, even if there is no real cycle.',
    ],
    help: 'Keep a base and its overlays in folders side by side.',
    marks: [mark(cause, 'a folder above this one')],
    proposals: [{ title: `Move the base into ${quoted(folder)}`, edits: moveBase(context, base, folder) }],
  };
}

/** Subfolders with a kustomization of their own stay where they are. */
function moveBase({ workspace }: FailureContext, base: string, folder: string): Edit[] {
  const kustomization = kustomizationSource(workspace, base)?.file;
  if (!kustomization) return [];
  const files = referencesFrom(workspace, base).flatMap(({ path, dir, isFolder, exists }) =>
    path && exists && !isFolder && dir === base && isInOrBelow(joinPath('/', path), joinPath('/', base)) ? [path] : [],
  );
  const moves = [base, kustomization, ...files].map(
    (path) => [path, pathIn(folder, relativePath(base, path))] as const,
  );
  return relocate(workspace, new Map(moves));
}

function misplaced(cause: CauseOf<'component-misplaced'>, { workspace, failure }: FailureContext): ErrorFinding {
  const { root, kind, listedAsComponent } = cause;
  const inner = kustomizationIn(workspace, pathIn(root));
  const entry = writtenAt(cause)?.node;
  const [listedUnder, belongsUnder] = listedAsComponent ? ['components', 'resources'] : ['resources', 'components'];
  const otherKind = listedAsComponent ? 'Component' : 'Kustomization';
  return {
    code: 'component-misplaced',
    title: `${sentence(folderName(root))} is a ${kind}, but is listed under \`${listedUnder}\``,
    details: [
      'A Kustomization goes under `resources` and is built alone. A Component goes under `components` and acts on every resource that its parent has loaded.',
      !settingOf(inner, 'kind') && 'A kustomization without a `kind` is a Kustomization.',
    ],
    marks: [
      mark(cause, `wants a ${otherKind}`),
      mark(settingOf(inner, 'kind')?.value ?? firstLineOf(inner?.span?.source), `a ${kind}`),
    ],
    proposals: [
      entry && {
        title: `List it under \`${belongsUnder}\``,
        edits: moveItems([entry], failure.layer?.node, belongsUnder),
      },
      { title: `Make it a ${otherKind}`, edits: setKind(inner, otherKind) },
    ],
  };
}
