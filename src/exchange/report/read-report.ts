import type { Engine } from '../../engine/index.ts';
import type { Workspace } from '../../model/index.ts';
import { ImportError } from '../import-error.ts';
import { helmSettingOf } from './helm.ts';
import { withCommentedFiles } from './markdown.ts';
import type { Post } from './post.ts';
import { readPost, type ReportReading } from './reading.ts';
import { scanThread } from './scan.ts';
import { versionsIn } from './version.ts';

export const NO_FILES =
  'No files were found in this text. Put each in a code block, with its path on the line above or in a first line such as `# base/kustomization.yaml`.';

/** Enough for 200 readings of a post with up to ten blocks. All comments together get as much as the opening post. */
const BUILD_BUDGET = 20_000;

/** The first post that has files. */
export function readReport(text: string, engine: Engine): Workspace {
  const reading = readThread(text, engine).find(({ workspace }) => Object.keys(workspace.files).length > 0);
  if (!reading) throw new ImportError(NO_FILES);
  return reading.workspace;
}

/** The opening post, then each comment that has a kustomization of its own. */
export function readThread(text: string, engine: Engine): [ReportReading, ...ReportReading[]] {
  const visible = scanThread(text);
  const isWhole = visible[0].isExport || hasKustomization(visible[0]);
  const [opening, ...comments] = isWhole ? visible : scanThread(withCommentedFiles(text));
  // Reporters are often asked for their version, and give it in a comment.
  const own = [opening, ...comments.filter(({ author }) => author && author === opening.author)];
  const versions = versionsIn(own.flatMap(({ mentions }) => mentions));
  const report = readPost(opening, versions, { engine, budget: BUILD_BUDGET });
  const withFiles = comments.filter(hasKustomization);
  // A comment is offered for its own files, and those are often a workaround.
  for (const block of withFiles.flatMap(({ blocks }) => blocks)) if (block.role === 'workaround') delete block.role;
  const alternatives = withFiles.map((comment) => ({
    ...readPost(
      comment,
      [...versionsIn(comment.mentions), ...versions],
      { engine, budget: BUILD_BUDGET / withFiles.length },
      report.workspace.report,
    ),
    commenter: comment.author,
  }));
  return [report, ...alternatives];
}

const hasKustomization = ({ blocks }: Post): boolean => blocks.some(({ shape }) => shape === 'kustomization');

/** The command and the version that a text names, such as the comment of a txtar. */
export function settingsIn(text: string): Partial<Workspace> {
  const [{ builds, mentions }] = scanThread(text);
  const [[build], [version]] = [builds, versionsIn(mentions)];
  return {
    ...(build && { dir: build.dir }),
    ...(build?.flux && { flux: build.flux }),
    ...(version && { release: version.release }),
    ...(build?.isUnrestricted && { loadRestrictor: 'none' }),
    ...helmSettingOf(builds.slice(0, 1), mentions, { release: version?.release }),
  };
}
