import type { FileContent, Workspace } from '../../engine/workspace.ts';
import { toTxtar, toZip } from '../../exchange/export/archives.ts';
import { toBugReport } from '../../exchange/export/bug-report.ts';
import type { Exported, Outcome } from '../../exchange/export/exported.ts';
import { toGoTest } from '../../exchange/export/go-test.ts';
import { toReply } from '../../exchange/export/reply.ts';
import { toScript } from '../../exchange/export/script.ts';
import { LinkError, toLink } from '../../exchange/link.ts';
import type { Explanation, Fix } from '../../insight/views.ts';
import type { BuildClient } from '../../worker/client.ts';
import { unpack } from '../../worker/packed-text.ts';
import { pageAddress } from '../embed/embedded.ts';

export interface Job {
  workspace: Workspace;
  /** The files as they were opened, for a reply that gives the edits since as its fix. */
  reported?: Workspace;
  /** Which of the fixes on offer a reply gives. */
  choice: number;
  /** Not the page's own: the copy that leaves may have stand-ins, and its results must show no secret either. */
  client: BuildClient;
}

export interface Made extends Exported<FileContent> {
  /** The titles of the fixes that a reply could give. */
  choices?: string[];
}

export interface Format {
  id: string;
  label: string;
  about: string;
  fileName: string;
  make(job: Job): Made | Promise<Made>;
}

export const FORMATS: [Format, ...Format[]] = [
  {
    id: 'report',
    label: 'Bug report',
    about: 'Markdown with the headings of kustomize’s bug report form.',
    fileName: 'bug-report.md',
    make: async ({ workspace, client }) => toBugReport(workspace, await built(workspace, client), linkTo(workspace)),
  },
  {
    id: 'reply',
    label: 'Triage reply',
    about: 'Markdown: the cause, the releases affected, the fix, and a link to the fixed files.',
    fileName: 'reply.md',
    make: makeReply,
  },
  {
    id: 'script',
    label: 'Shell script',
    about: 'Writes the files into a new folder, and runs the real kustomize on them.',
    fileName: 'reproduce.sh',
    make: ({ workspace }) => toScript(workspace),
  },
  {
    id: 'zip',
    label: 'Zip',
    about: 'Every file and folder, byte for byte.',
    fileName: 'playground.zip',
    make: ({ workspace }) => toZip(workspace),
  },
  {
    id: 'txtar',
    label: 'txtar',
    about: 'All the text files in one, in Go’s text archive format.',
    fileName: 'playground.txtar',
    make: ({ workspace }) => toTxtar(workspace),
  },
  {
    id: 'go',
    label: 'Go test',
    about: 'A test for kustomize’s api/krusty package, which passes on what happens today.',
    fileName: 'reportedbehavior_test.go',
    make: async ({ workspace, client }) => toGoTest(workspace, await built(workspace, client)),
  },
];

async function makeReply({ workspace, reported, choice, client }: Job): Promise<Made> {
  const now = await examined(workspace, client);
  const offered = (cause: Explanation) => cause.fixes.map((fix) => ({ about: now, cause, fix }));
  const options: { about: typeof now; cause?: Explanation; fix?: Fix }[] = now.explanations.flatMap(offered);
  const [first] = now.explanations;
  if (first?.fixes.length === 0) options.unshift({ about: now, cause: first });

  if (reported) {
    const before = await examined(reported, client);
    const cause = before.explanations.find(({ title }) => !now.explanations.some((left) => left.title === title));
    const taken = cause?.fixes.find((fix) => hasSameFiles(fix.workspace, workspace));
    const effect = now.outcome.ok ? 'With them, the files build.' : 'With them, the build still fails.';
    const fix = { ...(taken ?? { title: 'Make these changes', effect }), workspace };
    // Edits that have done away with a problem are most likely what the reply is about.
    options.splice(cause ? 0 : options.length, 0, { about: before, cause: cause ?? before.explanations[0], fix });
    if (!cause && options.length === 1) options.unshift({ about: now });
  }
  const { about, cause, fix } = options[choice] ?? options[0] ?? { about: now };
  return {
    ...toReply({ ...about, cause, fix, link: linkTo(fix ? { ...workspace, ...fix.workspace } : workspace) }),
    choices: options.map((each) =>
      each.fix?.workspace === workspace
        ? 'My edits since these files were opened'
        : (each.fix?.title.replaceAll('`', '') ?? 'None'),
    ),
  };
}

async function examined(workspace: Workspace, client: BuildClient) {
  const outcome = await built(workspace, client);
  const explanations = (await client.explain(outcome.id)) ?? [];
  return { workspace, outcome, explanations, groups: (await client.askSlow('releaseGroups', outcome.id)) ?? [] };
}

async function built(workspace: Workspace, client: BuildClient): Promise<Outcome & { id: number }> {
  const report = await client.build(workspace);
  if (!report || report.stopped)
    throw new Error(report?.ok === false ? report.error.message : 'The build was stopped.');
  return report.ok ? { ...report, yaml: unpack(report.output) } : report;
}

function hasSameFiles({ files: left }: Workspace, { files: right }: Workspace): boolean {
  const paths = [...Object.keys(left), ...Object.keys(right)];
  return paths.every((path) => left[path] === right[path] || left[path] instanceof Uint8Array);
}

/** Files too large for a link are still worth a report. */
function linkTo(workspace: Workspace): string | undefined {
  try {
    return pageAddress(toLink(workspace));
  } catch (error) {
    if (error instanceof LinkError) return undefined;
    throw error;
  }
}
