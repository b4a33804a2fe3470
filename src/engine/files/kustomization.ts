import { getOrCreate, LIMITS, memoize, type FileContent } from '../../base/index.ts';
import { joinPath } from '../../go/index.ts';
import {
  API_VERSIONS,
  kustomization as shape,
  KUSTOMIZATION_FILE_NAMES,
  kustomizationField,
  type Kustomization,
  type ReleaseFlags,
} from '../../model/index.ts';
import { field, isEmpty, textOf, type Node, type Source } from '../../yaml/index.ts';
import { fail, within } from '../errors/abort.ts';
import { decodeConfig, decodeJson } from './decode.ts';
import { entryAt, leavesFolder } from './folder.ts';
import { keepUnchanged } from './moved-entries.ts';
import { readAsConfig, readJsonTree } from './parse.ts';
import type { FolderContext, ReadContext } from './read-context.ts';
import { FOLDER } from './tree.ts';

export interface KustomizationFile {
  readonly kustomization: Kustomization;
  readonly fileName: string;
}

/** Flux passes its own `decode`. */
export function loadKustomization(folderContext: FolderContext, decode = decodeKustomization): KustomizationFile {
  const { build, folder } = folderContext;
  const { root } = folder;
  if (++build.visits > LIMITS.kustomizations) fail({ code: 'limit', span: undefined, limit: 'kustomizations' });
  const [fileName, second] = KUSTOMIZATION_FILE_NAMES.filter((name) => {
    const entry = entryAt(build, joinPath(root, name));
    // A kustomization file that cannot be read counts as missing.
    return entry !== undefined && entry !== FOLDER && !leavesFolder(folderContext, joinPath(root, name));
  });
  if (!fileName) fail({ code: 'no-kustomization', span: undefined, root });
  const path = joinPath(root, second ?? fileName);
  const { source } = build.sources.get(path, entryAt(build, path) as FileContent);
  const start = { source, start: 0, end: 0 };
  if (second) fail({ code: 'several-kustomizations', span: start, root });

  const kustomization = within({ in: 'kustomization-text' }, () => decode(build, source));
  build.warnings.push(...deprecationWarnings(kustomization, build.flags));
  if (build.flags['empty-kustomization-refused'] && isBlank(kustomization)) {
    fail({ code: 'empty-kustomization', span: kustomization.node.span ?? start });
  }
  checkHeader(kustomization, root);
  return { kustomization, fileName };
}

export function kindOf({ kind }: Kustomization): string {
  return kind.value || 'Kustomization';
}

function decodeKustomization(build: ReadContext, written: Source): Kustomization {
  const { flags } = build;
  // Old releases rename these two fields by replacing text, wherever in the file it stands.
  let source = flags['image-tags-field'] ? written : replaceText(written, 'imageTags:', 'images:');
  if (!flags['patches-need-objects']) {
    const patches = field(readAsConfig(build, source), 'patches');
    if (patches?.kind === 'sequence' && patches.items.some(({ tag }) => tag === '!!str')) {
      source = replaceText(source, 'patches:', 'patchesStrategicMerge:');
    }
  }
  const options = { flags, refusesUnknown: true };
  if (flags['strict-kustomization']) return decodeConfig(readAsConfig(build, source, true), shape, options);
  const tree = withUnchangedKept(build, `/${source.file}`, readJsonTree(build, source));
  return getOrCreate(decodedWith(flags), tree, () => decodeJson(tree, shape, options));
}

const decodedWith = memoize((_: ReleaseFlags) => new WeakMap<Node, Kustomization>());

function withUnchangedKept({ kustomizations, inputs }: ReadContext, path: string, read: Node): Node {
  if (!kustomizations) return read;
  const kept = keepUnchanged(kustomizations.get(path), read);
  kustomizations.set(path, kept);
  inputs.kustomizations.set(path, kept);
  return kept.tree;
}

function replaceText(source: Source, from: string, to: string): Source {
  const pieces = source.text.split(from);
  if (pieces.length === 1) return source;
  const offsetOf = (offset: number): number => {
    let [written, rest] = [0, offset];
    for (const { length } of pieces) {
      if (rest < length + to.length) return written + Math.min(rest, length + from.length - 1);
      written += length + from.length;
      rest -= length + to.length;
    }
    return source.text.length;
  };
  return { ...source, text: pieces.join(to), host: { source, offsetOf } };
}

function deprecationWarnings({ given }: Kustomization, flags: ReleaseFlags): string[] {
  return [...given.keys()].toSorted().flatMap((name) => {
    const { warnsSince, replacedBy } = kustomizationField(name) ?? {};
    if (!warnsSince || !flags[warnsSince]) return [];
    return (
      `# Warning: '${name}' is deprecated. Please use '${replacedBy}' instead. ` +
      `${name === 'vars' ? '[EXPERIMENTAL] ' : ''}Run 'kustomize edit fix' to update your Kustomization automatically.`
    );
  });
}

/** `resources: []` counts as a field. An empty list that kustomize folds into another field does not. */
function isBlank({ given }: Kustomization): boolean {
  return [...given].every(([name, { value }]) => {
    if (name === 'apiVersion' || name === 'kind') return true;
    if (value.kind === 'scalar') return textOf(value) === '';
    return isEmpty(value) && kustomizationField(name)?.isMoved;
  });
}

function checkHeader(kustomization: Kustomization, root: string): void {
  const kind = kindOf(kustomization);
  const { apiVersion } = kustomization;
  const version = API_VERSIONS[kind === 'Component' ? kind : 'Kustomization'];
  const isKindWrong = !Object.hasOwn(API_VERSIONS, kind);
  const wantedVersion = apiVersion.value === '' || apiVersion.value === version ? undefined : version;
  if (!isKindWrong && !wantedVersion) return;
  const { span } = isKindWrong ? kustomization.kind : apiVersion;
  fail({ code: 'wrong-header', span, root, kind, isKindWrong, wantedVersion });
}
