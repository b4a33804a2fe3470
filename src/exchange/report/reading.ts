// Makes a workspace of one post: of the ways to read it, the first whose build gives what the post quotes.
import { allReferences, kustomizationFolders } from '../../analysis/index.ts';
import { sortedBy } from '../../base/index.ts';
import type { Engine } from '../../engine/index.ts';
import type { Report, Workspace } from '../../model/index.ts';
import { missingFiles } from '../missing-files.ts';
import { joinWanted } from '../question-fence.ts';
import { topFolders } from '../top-folder.ts';
import { differenceFromReport, isWholeOutput, omitsResources, withoutRemarks } from '../verdict/difference.ts';
import { candidatesOf, type Choose } from './candidates.ts';
import { helmSettingOf } from './helm.ts';
import type { Post, ReportBlock } from './post.ts';
import { layOut, type PlacedFile } from './layout.ts';
import { quotesIn, wantedIn } from './quotes.ts';
import type { NamedVersion } from './version.ts';

/** A workspace, with what a person should check before trusting it. */
export interface ReportReading {
  workspace: Workspace;
  /** Who wrote the files, if they come from a comment. Empty if the thread does not say. */
  commenter?: string;
  placed: Map<string, PlacedFile>;
  isDirGuessed: boolean;
  leftOut: ReportBlock[];
}

/** A reading costs the square of the number of blocks, out of `budget`. A comment inherits the opening post's quote. */
export function readPost(
  post: Post,
  versions: NamedVersion[],
  { engine, budget }: { engine: Engine; budget: number },
  inherited: Report = {},
): ReportReading {
  const inputs = new Set(Array.from(layOut(post, ([first]) => first, false).values(), ({ block }) => block));
  const others = post.blocks.filter((block) => !inputs.has(block));
  const quotes = quotesIn(post.mentions, others);
  // If no words mark a block as the output, a build that gives it does.
  const unmarked = others.flatMap(({ role, name, text }) => (!role && !name && isWholeOutput(text) ? text : []));
  const options = quotes.length > 0 ? quotes : [inherited, ...unmarked.map((output) => ({ output }))];
  const read = (choose: Choose) => readWith(choose, post, versions, choose<Report>(options) ?? {});
  const most = quotes.length + unmarked.length > 0 ? budget / Math.max(10, post.blocks.length) ** 2 : 0;
  for (const reading of candidatesOf(read, most)) {
    const { workspace } = reading;
    const { error, output = '' } = workspace.report ?? {};
    const isOwnInput = unmarked.includes(output) && Object.values(workspace.files).includes(output);
    const result = (error ?? output) && !isOwnInput && engine.build(workspace);
    if (!result || differenceFromReport(result, workspace)) continue;
    // A reporter who leaves resources out of the actual output leaves them out of the wanted one too.
    if (workspace.expectedOutput && !post.isExport && omitsResources(result, output)) workspace.expectedPartial = true;
    return reading;
  }
  return read(([first]) => first);
}

function readWith(choose: Choose, post: Post, versions: NamedVersion[], { error, output }: Report): ReportReading {
  const failing = versions.filter(({ works }) => !works || (error ?? output) === undefined);
  const release = choose([...new Set([...failing, ...versions].map((version) => version.release))]);
  const placed = layOut(post, choose, error !== undefined);
  const files = Object.fromEntries(Array.from(placed, ([path, { text }]) => [path, text]));
  const used = new Set(Array.from(placed.values(), ({ block }) => block));
  const unused = post.blocks.filter((block) => !used.has(block));
  const wanted = wantedIn(unused, post.isExport);
  const isPart = wanted && !post.isExport && !isWholeOutput(wanted.text);

  const [layers, tops] = [kustomizationFolders({ files }), topFolders({ files })];
  const builds = post.builds.flatMap((build) => {
    // The command may have been typed further up than the labels start. An export's folder may have no kustomization.
    const isRight = layers.includes(build.dir) || post.isExport || (build.flux && build.flux.file in files);
    const dir = isRight ? build.dir : layers.find((each) => build.dir.endsWith(`/${each}`));
    return dir === undefined ? [] : { ...build, dir };
  });
  // People show the builds that work, and then the one that fails. A base's output is shown only for comparison.
  const dirs = builds.map(({ dir }) => dir);
  const atIssue = dirs.filter((dir) => tops.includes(dir));
  const named = error ? [...dirs, ...atIssue].toReversed() : atIssue.length > 0 ? atIssue : dirs;
  const dir =
    choose([...new Set(named.length > 0 ? named : sortedBy(tops, (top) => (/\bbases?\b/.test(top) ? 1 : 0)))]) ?? '.';

  const flux = builds.find((build) => build.dir === dir && build.flux && build.flux.file in files)?.flux;

  const absent = new Set(allReferences({ files }).flatMap(({ exists, path }) => (exists ? [] : path)));
  const folders = post.folders.filter((folder) => absent.has(folder));
  const missing = missingFiles({ files, folders, dir }).map(({ path }) => path);
  const { skipped } = post.shell.disk;
  const report = {
    ...(error ? { error } : output && { output, expectedOutput: wanted && !isPart ? wanted.text : '' }),
    ...(versions.length > 0 && { versions: versions.map(({ asked, works }) => ({ name: asked, works })) }),
    ...(missing.length > 0 && { missingFiles: missing }),
    ...(skipped.size > 0 && { skippedCommands: [...skipped] }),
  };
  return {
    workspace: {
      files,
      ...(folders.length > 0 && { folders }),
      dir,
      ...(flux && { flux }),
      ...(release && { release }),
      ...(builds.some((build) => build.dir === dir && build.isUnrestricted) && { loadRestrictor: 'none' }),
      ...helmSettingOf(
        builds.filter((build) => build.dir === dir),
        post.mentions,
        { release, error },
      ),
      ...(wanted && { expectedOutput: wanted.text }),
      ...(isPart && { expectedOutput: withoutRemarks(wanted.text), expectedPartial: true }),
      ...joinWanted(post.wanted),
      report,
    },
    placed,
    isDirGuessed: named.length === 0 && layers.length > 1,
    leftOut: unused.filter((block) => block !== wanted),
  };
}
