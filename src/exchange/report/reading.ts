// Makes a workspace of one post: of the ways to read it, the first whose build gives what the post quotes.
import { allReferences, kustomizationFolders } from '../../analysis/index.ts';
import { sortedBy } from '../../base/index.ts';
import { Engine } from '../../engine/index.ts';
import type { Report, Workspace } from '../../model/index.ts';
import { missingFiles } from '../missing-files.ts';
import { topFolders } from '../top-folder.ts';
import { differenceFromReport, isWholeOutput } from '../verdict/difference.ts';
import { candidatesOf, type Choose } from './candidates.ts';
import type { Post, ReportBlock } from './post.ts';
import { layOut, type PlacedFile } from './layout.ts';
import { quotesIn } from './quotes.ts';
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

/** A reading costs the square of the number of blocks, out of `budget`. `opening` is what the first post reports. */
export function readPost(post: Post, versions: NamedVersion[], budget: number, opening: Report = {}): ReportReading {
  const { error, output } = opening;
  const inputs = new Set(Array.from(layOut(post, ([first]) => first, false).values(), ({ block }) => block));
  const quotes = quotesIn(
    post.mentions,
    post.blocks.filter((block) => !inputs.has(block)),
  );
  const read = (choose: Choose) =>
    readWith(choose, post, versions, choose(quotes) ?? { ...(error && { error }), ...(output && { output }) });
  const engine = new Engine();
  for (const reading of candidatesOf(read, budget / Math.max(10, post.blocks.length) ** 2)) {
    const { workspace } = reading;
    if (quotes.length === 0 || !differenceFromReport(engine.build(workspace), workspace.report ?? {})) return reading;
  }
  return read((options) => options[0]);
}

function readWith(choose: Choose, post: Post, versions: NamedVersion[], quote: Report): ReportReading {
  const failing = versions.filter(({ works }) => !works || (quote.error ?? quote.output) === undefined);
  const release = choose([...new Set([...failing, ...versions].map((version) => version.release))]);
  const placed = layOut(post, choose, quote.error !== undefined);
  const files = Object.fromEntries(Array.from(placed, ([path, { text }]) => [path, text]));
  const used = new Set(Array.from(placed.values(), ({ block }) => block));
  const unused = post.blocks.filter((block) => !used.has(block));
  const whole = unused.filter(({ text }) => post.isExport || isWholeOutput(text));
  const expected = whole.find(({ role }) => role === 'expected') ?? whole.find(({ role }) => role === 'hoped');

  const [layers, tops] = [kustomizationFolders({ files }), topFolders({ files })];
  const builds = post.builds.flatMap((build) => {
    // The command may have been typed further up than the labels start. An export's folder may have no kustomization.
    const isRight = layers.includes(build.dir) || post.isExport;
    const dir = isRight ? build.dir : layers.find((each) => build.dir.endsWith(`/${each}`));
    return dir === undefined ? [] : { ...build, dir };
  });
  // People show the builds that work, and then the one that fails. A base's output is shown only for comparison.
  const dirs = builds.map(({ dir }) => dir);
  const atIssue = dirs.filter((dir) => tops.includes(dir));
  const named = quote.error ? [...dirs, ...atIssue].toReversed() : atIssue.length > 0 ? atIssue : dirs;
  const dir =
    choose([...new Set(named.length > 0 ? named : sortedBy(tops, (top) => (/\bbases?\b/.test(top) ? 1 : 0)))]) ?? '.';

  const absent = new Set(allReferences({ files }).flatMap(({ exists, path }) => (exists ? [] : path)));
  const folders = post.folders.filter((folder) => absent.has(folder));
  const missing = missingFiles({ files, folders, dir }).map(({ path }) => path);
  const { skipped } = post.shell.disk;
  const report = {
    ...quote,
    ...(versions.length > 0 && { versions: versions.map(({ asked, works }) => ({ name: asked, works })) }),
    ...(missing.length > 0 && { missingFiles: missing }),
    ...(skipped.size > 0 && { skippedCommands: [...skipped] }),
  };
  return {
    workspace: {
      files,
      ...(folders.length > 0 && { folders }),
      dir,
      ...(release && { release }),
      ...(builds.some((build) => build.dir === dir && build.isUnrestricted) && { loadRestrictor: 'none' }),
      ...(expected && { expectedOutput: expected.text }),
      report,
    },
    placed,
    isDirGuessed: named.length === 0 && layers.length > 1,
    leftOut: unused.filter((block) => block !== expected),
  };
}
