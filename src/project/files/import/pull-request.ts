// A pull request as a diff, and as files to open.
import { allCharts, type BothSides } from '../../../analysis/index.ts';
import type { FilesOfSides, PullRequestImport } from '../../../exchange/github/index.ts';
import { ImportError } from '../../../exchange/index.ts';
import { fileAt, flagsOf, helmFor, NEWEST_RELEASE, type Workspace } from '../../../model/index.ts';

type Files = Omit<Workspace, 'dir'>;

/** Asks the queries of these names. Each gives `undefined` if it was cancelled. */
export interface DiffHost<Diff> {
  pathsNeeded(sides: BothSides<Files>): Promise<string[] | undefined>;
  diff(sides: BothSides<Files>): Promise<Diff | undefined>;
}

export interface ImportedPullRequest<Diff> {
  name: string;
  /** Its opening text, which can be read as a report. */
  text: string;
  notes: string[];
  /** `sides` have the files of the builds that the change reaches. */
  outcome: { diff: Diff; sides: BothSides<Files> } | { errorMessage: string };
}

/** Its text is given even if its files cannot be fetched. */
export async function readPullRequest<Diff>(
  { name, text, fetchFiles }: PullRequestImport,
  host: DiffHost<Diff>,
): Promise<ImportedPullRequest<Diff>> {
  const helm = helmFor(flagsOf(NEWEST_RELEASE));
  try {
    const { sides, needed, notes } = await fetchFiles(async (all) => answered(await host.pathsNeeded(all)));
    const diff = answered(await host.diff({ before: { ...sides.before, helm }, after: { ...sides.after, helm } }));
    const kept = (side: keyof FilesOfSides): Files => {
      const present = needed.filter((path) => fileAt(sides[side], path) !== undefined);
      const files = Object.fromEntries(present.map((path) => [path, sides[side].files[path]!]));
      return allCharts({ files }).length > 0 ? { files, helm } : { files };
    };
    return { name, text, notes, outcome: { diff, sides: { before: kept('before'), after: kept('after') } } };
  } catch (error) {
    if (!(error instanceof ImportError)) throw error;
    return { name, text, notes: [], outcome: { errorMessage: error.message } };
  }
}

function answered<Answer>(answer: Answer | undefined): Answer {
  if (answer === undefined) throw new ImportError('The import was cancelled.');
  return answer;
}
