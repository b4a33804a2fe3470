import { bytesOf, type FileContent } from '../../base/index.ts';
import { parentOf } from '../../go/index.ts';
import type { Workspace } from '../../model/index.ts';
import { shellQuoted } from '../shell-words.ts';
import { releaseName, shellPath, withHelm } from './command.ts';
import { isPlainText, remotesCaveat, type Exported } from './exported.ts';
import { buildCommand } from './real-command.ts';

/** A POSIX script that writes every file, byte for byte, and runs the real kustomize. */
export function toScript(workspace: Workspace): Exported {
  const { files, folders = [] } = workspace;
  const needed = new Set([...Object.keys(files).map(parentOf), ...folders]);
  needed.delete('.');
  const parts = [
    `#!/bin/sh
# Writes the files into the folder that is given, or into a temporary one, and builds them.
# The playground was set to kustomize v${releaseName(workspace)}${withHelm(workspace)}.
set -euC
root=\${1:-$(mktemp -d)}
mkdir -p -- "$root"
cd -- "$root"
echo "Writing the files to $PWD" >&2`,
    Array.from(needed, (folder) => `mkdir -p ${shellPath(folder)}`).join('\n'),
    ...Object.entries(files).map(([path, content]) => commandToWrite(shellPath(path), content)),
    buildCommand(workspace),
  ];
  return { content: `${parts.filter(Boolean).join('\n\n')}\n`, caveats: remotesCaveat(workspace) };
}

function commandToWrite(path: string, content: FileContent): string {
  if (content.length === 0) return `: > ${path}`;
  // A terminal or an editor would act on control characters, so those are written as escapes.
  if (!isPlainText(content) || /(?![\t\n])\p{Cc}/u.test(content)) return `{\n${printfs(bytesOf(content))}} > ${path}`;
  // dash loses a byte where a line of a heredoc starts like its delimiter and goes on outside ASCII.
  if (!content.endsWith('\n') || /^E\w*[^\0-~]/m.test(content)) return `printf '%s' ${shellQuoted(content)} > ${path}`;
  const lines = new Set(content.split('\n'));
  let delimiter = 'EOF';
  for (let count = 2; lines.has(delimiter); count++) delimiter = `EOF${count}`;
  return `cat > ${path} <<'${delimiter}'\n${content}${delimiter}`;
}

const SPELLINGS = Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  if (character === '\n' || character === '\r') return character === '\n' ? '\\n' : '\\r';
  return /[ -~]/.test(character) && !/['%\\]/.test(character) ? character : `\\${byte.toString(8).padStart(3, '0')}`;
});

function printfs(bytes: Uint8Array): string {
  const lines: string[] = [];
  let format = '';
  for (const [index, byte] of bytes.entries()) {
    format += SPELLINGS[byte];
    if (!format.endsWith('\\n') && format.length < 200 && index < bytes.length - 1) continue;
    lines.push(`  printf -- '${format}'\n`);
    format = '';
  }
  return lines.join('');
}
