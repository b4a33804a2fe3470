import type { FileContent } from '../../base/index.ts';
import { toScript, toTxtar, toZip, type Exported } from '../../exchange/export/index.ts';
import type { Workspace } from '../../model/index.ts';

export interface ExportFormat {
  id: string;
  label: string;
  description: string;
  fileName: string;
  /** A function if the files are enough. If the format needs a build, the name of its query in `SHARING_QUERIES`. */
  make: ((workspace: Workspace) => Exported<FileContent>) | 'bugReport' | 'reply' | 'goTest';
}

export const EXPORT_FORMATS: [ExportFormat, ...ExportFormat[]] = [
  {
    id: 'report',
    label: 'Bug report',
    description: 'Markdown with the headings of kustomize’s bug report form.',
    fileName: 'bug-report.md',
    make: 'bugReport',
  },
  {
    id: 'reply',
    label: 'Triage reply',
    description: 'Markdown: the verdict, the cause, the releases affected, the fix and a link.',
    fileName: 'reply.md',
    make: 'reply',
  },
  {
    id: 'script',
    label: 'Shell script',
    description: 'Writes the files into a new folder, and runs the real kustomize on them.',
    fileName: 'reproduce.sh',
    make: toScript,
  },
  {
    id: 'zip',
    label: 'Zip',
    description: 'The files and folders in one archive, to attach to an issue or a message.',
    fileName: 'playground.zip',
    make: toZip,
  },
  {
    id: 'txtar',
    label: 'txtar',
    description: 'All the text files joined into one file, in Go’s text archive format.',
    fileName: 'playground.txtar',
    make: toTxtar,
  },
  {
    id: 'go',
    label: 'Go test',
    description: 'A test for kustomize’s api/krusty package. It expects the result that these files give today.',
    fileName: 'reportedbehavior_test.go',
    make: 'goTest',
  },
];
