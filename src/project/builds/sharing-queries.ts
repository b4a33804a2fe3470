// What leaves the playground, where making it needs a build.
import { releaseGroups } from '../../analysis/index.ts';
import { sharedCourse, type Files } from '../../course/index.ts';
import { explainRefusals, quotedRefusalsIn } from '../../diagnostics/cluster/index.ts';
import { explainResult, reachOfFix, recognizeRefusal } from '../../diagnostics/index.ts';
import { traceOf } from '../../engine/index.ts';
import {
  isEdited,
  replyOptions,
  toBugReport,
  toGoTest,
  toReply,
  type ExaminedWorkspace,
  type Exported,
} from '../../exchange/export/index.ts';
import { LinkError, toLink, verdictOf } from '../../exchange/index.ts';
import { linkCopy, sharedCopy, withoutSecrets, type SharingChoices } from '../../exchange/secrets/index.ts';
import { RELEASES, type Workspace } from '../../model/index.ts';
import type { Built, Query } from './builds.ts';

interface ExportOptions {
  /** The URL of the playground that links should open. */
  pageUrl: string;
  /** The workspace before its first edit. A reply can give the edits since then as its fix. */
  opened?: Workspace;
  /** Which of the `fixTitles` a reply gives. The default is the first. */
  fixIndex?: number;
}

export interface BuiltExport extends Exported {
  /** The fixes that a reply can give. */
  fixTitles?: string[];
  /** The link in a reply. */
  link?: string;
}

/** Ask for `sharedCopy` first, and then ask the others about that copy, so that they cannot show a secret. */
export const SHARING_QUERIES = {
  sharedCopy: ({ workspace, builder }, choices: Parameters<typeof sharedCopy>[1]) =>
    sharedCopy(workspace, choices, builder),
  linkCopy: ({ workspace, builder }, opened: Workspace | undefined, choices: SharingChoices) =>
    linkCopy(workspace, opened, choices, builder),
  sharedCourse: ({ builder }, files: Files, choices: SharingChoices, attempt: Workspace | undefined) =>
    sharedCourse(files, choices, builder, attempt),
  withoutSecrets: ({ workspace, builder }, texts: string[], choices: Parameters<typeof withoutSecrets>[2]) =>
    withoutSecrets(texts, workspace, choices, builder),
  bugReport: ({ workspace, result }, { pageUrl }: ExportOptions): BuiltExport =>
    toBugReport(workspace, result, linkTo(workspace, pageUrl)),
  goTest: ({ workspace, result }, _options: ExportOptions): BuiltExport => toGoTest(workspace, result),
  reply,
} satisfies Record<string, Query>;

export type SharingQueries = typeof SHARING_QUERIES;

function reply(built: Built, { pageUrl, opened, fixIndex = 0 }: ExportOptions): BuiltExport {
  const { workspace, builder } = built;
  const now = examine(built);
  const before =
    opened && isEdited(opened, workspace)
      ? examine({ ...built, workspace: opened, result: builder.build(opened) })
      : undefined;
  const options = replyOptions(now, before);
  const option = options[fixIndex] ?? options[0];
  const link = linkTo({ ...workspace, ...option.fix?.workspace }, pageUrl);
  return {
    ...toReply({ ...option, link }, (fix) => reachOfFix(fix, builder, RELEASES)),
    link,
    fixTitles: options.map(({ label }) => label),
  };
}

function examine(built: Built): ExaminedWorkspace {
  const { workspace, result, builder } = built;
  const quote = recognizeRefusal(workspace.report?.error ?? '');
  const quoted = new Set(quote && quotedRefusalsIn(traceOf(result), quote));
  const refusals = explainRefusals(result, builder, { fixes: true }).explanations;
  const reported = refusals.filter(({ refused }) => refused?.some(({ identity }) => quoted.has(identity)));
  return {
    workspace,
    outcome: result,
    explanations: [...reported, ...explainResult(workspace, result, builder, { releaseAdvice: false })],
    otherRefusals: refusals.filter((each) => each.severity !== 'note' && !reported.includes(each)),
    groups: releaseGroups(workspace, builder, RELEASES),
    verdict: verdictOf(workspace, builder),
  };
}

/** Files that are too large for a link are still exported, without one. */
function linkTo(workspace: Workspace, pageUrl: string): string | undefined {
  try {
    return pageUrl + toLink(workspace);
  } catch (error) {
    if (error instanceof LinkError) return undefined;
    throw error;
  }
}
