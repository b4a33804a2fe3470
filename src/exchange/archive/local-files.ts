// Files, folders and archives from the user's own machine.
import { kustomizationFolders } from '../../analysis/index.ts';
import { contentOf, LIMITS, listed, quoted, withoutByteOrderMark } from '../../base/index.ts';
import type { Workspace } from '../../model/index.ts';
import { ImportError } from '../import-error.ts';
import { settingsIn } from '../report/read-report.ts';
import { topFolders } from '../top-folder.ts';
import { FileCollector, limitError } from './collector.ts';
import { readTar } from './tar.ts';
import { readTxtar, TXTAR_MARKER } from './txtar.ts';
import { readZip } from './zip.ts';

export interface LocalFile {
  /** Inside a folder that was picked, it starts with that folder's name. */
  path: string;
  /** Missing for a folder. */
  blob?: Blob;
}

/** A lone Markdown file, script or note is a `report`, to be read as if it had been pasted. */
export type LocalImport = { name: string; workspace: Workspace; notes: string[] } | { name: string; report: string };

/**
 * Reads loose files, a folder or one archive. Throws an `ImportError` whose message names the cause.
 * `onProgress` is given the share that is done, and can throw to stop the work.
 */
export async function readLocalFiles(
  files: LocalFile[],
  onProgress: (share: number) => void = () => {},
): Promise<LocalImport> {
  const collector = new FileCollector();
  const [name = ''] = files[0]?.path.split('/') ?? [];
  const lone = files.length === 1 && files[0]?.path === name ? files[0].blob : undefined;
  const format = lone && (await formatOf(name, lone));
  let settings: Partial<Workspace> = {};
  try {
    if (!lone || !format) await readLoose(files, collector, onProgress);
    else if (format === 'zip') await readZip(lone, collector, onProgress);
    else if (format !== 'text') await readTar(lone, format === 'tar.gz', collector, onProgress);
    else {
      collector.expect(lone.size);
      const text = await textOf(name, lone);
      if (!/\.txtar$/i.test(name) && (!TXTAR_MARKER.test(text) || /\.(?:md|sh)$/i.test(name)))
        return { name, report: text };
      settings = settingsIn(readTxtar(text, collector));
    }
  } catch (error) {
    if (error instanceof ImportError || (error instanceof DOMException && error.name === 'AbortError')) throw error;
    const cause = format ? `is damaged, or is no ${format} archive` : 'cannot be read';
    throw new ImportError(
      `${quoted(name)} ${cause}${error instanceof Error && error.message ? `: ${error.message.replace(/\.$/, '')}` : ''}.`,
    );
  }

  const links = collector.copyLinks();
  // A picked folder becomes the root, and so does the one folder in an archive of the same name.
  const stem = format ? name.replace(/(?:\.tar)?\.\w+$/, '') : name;
  const contents = collector.contents(format === 'text' ? undefined : stem);
  if (Object.keys(contents.files).length === 0) {
    const hint = format === 'text' ? ' In a txtar, each starts with a line such as `-- kustomization.yaml --`.' : '';
    throw new ImportError(`There are no files in ${name ? quoted(name) : 'that folder'}.${hint}`);
  }
  const isNamed =
    settings.dir !== undefined && (settings.flux || kustomizationFolders(contents).includes(settings.dir));
  const dir = (isNamed ? settings.dir : topFolders(contents)[0]) ?? '.';
  const isOneThing = files.every(({ path }) => path.split('/')[0] === name);
  return {
    name: isOneThing ? stem : 'Imported files',
    workspace: { ...contents, ...settings, dir },
    notes: notesOf(collector.skipped, links),
  };
}

async function formatOf(name: string, blob: Blob): Promise<'zip' | 'tar' | 'tar.gz' | 'text' | undefined> {
  // Browsers unpack a download and keep its name, so we trust the first bytes more than the name.
  const head = String.fromCharCode(...new Uint8Array(await blob.slice(0, 262).arrayBuffer()));
  if (head.startsWith('PK\x03\x04')) return 'zip';
  if (head.startsWith('\x1f\x8b')) return 'tar.gz';
  if (head.slice(257) === 'ustar' || /\.tar$/i.test(name)) return 'tar';
  if (/\.zip$/i.test(name)) return 'zip';
  if (/\.t?gz$/i.test(name)) return 'tar.gz';
  if (/\.(?:7z|rar|xz|bz2|zst)$/i.test(name)) {
    throw new ImportError(`${quoted(name)} is not a zip, a tar.gz or a txtar. Unpack it, and import the folder.`);
  }
  return /\.(?:txtar|txt|md|sh|log)$/i.test(name) ? 'text' : undefined;
}

async function readLoose(
  files: LocalFile[],
  collector: FileCollector,
  onProgress: (share: number) => void,
): Promise<void> {
  const admitted = files.flatMap(({ path: name, blob }) => {
    const path = collector.admit(name);
    return path === undefined ? [] : { path, blob };
  });
  if (admitted.filter(({ blob }) => blob).length > LIMITS.workspaceFiles) throw limitError('workspaceFiles');
  collector.expect(admitted.reduce((sum, { blob }) => sum + (blob?.size ?? 0), 0));
  for (const [index, { path, blob }] of admitted.entries()) {
    onProgress(index / admitted.length);
    if (blob) collector.add(path, contentOf(new Uint8Array(await blob.arrayBuffer())));
    else collector.addFolder(path);
  }
}

async function textOf(name: string, blob: Blob): Promise<string> {
  const content = contentOf(new Uint8Array(await blob.arrayBuffer()));
  if (typeof content === 'string')
    return withoutByteOrderMark(content.includes('\n') ? content : content.replaceAll('\r', '\n'));
  throw new ImportError(
    `${quoted(name)} is not UTF-8 text, or holds a zero byte. Save it as UTF-8, or paste its contents.`,
  );
}

function notesOf(skipped: ReadonlySet<string>, { copied, leftOut }: ReturnType<FileCollector['copyLinks']>): string[] {
  const note = (names: string[], words: (list: string) => string) =>
    names.length > 0 ? [words(listed(names.map(quoted)))] : [];
  return [
    ...note([...skipped], (list) => `Skipped ${list}.`),
    ...note(
      copied,
      (list) =>
        `These symbolic links are now copies of their targets: ${list}. kustomize would count paths and the load restrictor from the targets.`,
    ),
    ...note(
      leftOut,
      (list) =>
        `These symbolic links are left out, as they lead out of the archive, to nothing, or in a circle: ${list}.`,
    ),
  ];
}
