import { zipSync, type ZippableFile } from 'fflate';
import { bytesOf, type FileContent } from '../../base/index.ts';
import type { Workspace } from '../../model/index.ts';
import { TXTAR_MARKER } from '../archive/txtar.ts';
import { releaseName, withHelm } from './command.ts';
import { caveat, isPlainText, remotesCaveat, type Exported } from './exported.ts';
import { buildCommand } from './real-command.ts';

const UNIX = 3;
const [FILE_MODE, FOLDER_MODE] = [0o100644, 0o040755];

export function toZip(workspace: Workspace): Exported<Uint8Array> {
  const entries = [
    ...(workspace.folders ?? []).map((folder) => entry(`${folder}/`, '', FOLDER_MODE)),
    ...Object.entries(workspace.files).map(([path, content]) => entry(path, content, FILE_MODE)),
  ];
  return { content: zipSync(Object.fromEntries(entries)), caveats: remotesCaveat(workspace) };
}

function entry(path: string, content: FileContent, mode: number): [string, ZippableFile] {
  // fflate keeps the names as keys of a plain object.
  return [path === '__proto__' ? `./${path}` : path, [bytesOf(content), { os: UNIX, attrs: mode << 16 }]];
}

/** The format has no escapes, so a file that would read as something else is left out. */
export function toTxtar(workspace: Workspace): Exported {
  const [binary, unnameable, marked, openEnded]: [string[], string[], string[], string[]] = [[], [], [], []];
  const command = `${buildCommand(workspace)}\n`.replace(/^.*\p{Cc}.*\n$/su, '');
  let content = `Made for kustomize v${releaseName(workspace)}${withHelm(workspace)}.\n\n${command}\n`;
  for (const [path, text] of Object.entries(workspace.files)) {
    if (!isPlainText(text)) binary.push(path);
    else if (path !== path.trim() || /\p{Cc}/u.test(path)) unnameable.push(path);
    else if (TXTAR_MARKER.test(text)) marked.push(path);
    else {
      const isEnded = text === '' || text.endsWith('\n');
      if (!isEnded) openEnded.push(path);
      content += `-- ${path} --\n${text}${isEnded ? '' : '\n'}`;
    }
  }
  const caveats = [
    ...caveat('A txtar holds only text, so these are left out', binary),
    ...caveat('A txtar cannot hold these names, so the files are left out', unnameable),
    ...caveat('A line such as `-- name --` would start another file, so these are left out', marked),
    ...caveat('These files get a newline at the end', openEnded),
    ...caveat('A txtar cannot hold empty folders', workspace.folders),
    ...remotesCaveat(workspace),
  ];
  return { content, caveats };
}
