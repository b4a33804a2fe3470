// Says whether a workspace gives the error or the output that its report quotes.
import { isKustomizationFile, kustomizationFolders } from '../../analysis/index.ts';
import { quotesRefusal } from '../../diagnostics/index.ts';
import { traceOf, type BuildResult, type Engine } from '../../engine/index.ts';
import { parentOf, workspacePath } from '../../go/index.ts';
import {
  matchVersion,
  NEWEST_RELEASE,
  RELEASES,
  type Release,
  type Report,
  type Workspace,
} from '../../model/index.ts';
import { isPlaceholder, missingFiles } from '../missing-files.ts';
import { differenceFromReport, type ReportDifference } from './difference.ts';

export type Verdict = VerdictContext &
  (
    | { kind: 'reproduced'; quoted: 'error' | 'refusal' | 'output' }
    | { kind: 'differs'; difference: ReportDifference }
    /** `lacking` holds paths, or the URL of a remote. It is empty if the build needs Helm or a plugin. */
    | { kind: 'incomplete'; lacking: string[]; isRemote: boolean }
    /** The report quotes neither an error nor an output. */
    | { kind: 'nothing-quoted'; builds: boolean }
  );

interface VerdictContext {
  release: string;
  /** The versions on which the report has its problem, unless `release` is one of them. */
  otherVersions: { name: string; canRun: boolean }[];
  /** The releases that give what the report quotes. */
  reproducedOn: Release[];
  /** The versions that the report says have no problem. */
  saidToWork: string[];
  skippedCommands: string[];
}

/** Undefined for a workspace that has no report. It builds the workspace on each of `compared`. */
export function verdictOf(workspace: Workspace, engine: Engine, compared = RELEASES): Verdict | undefined {
  const { report, release = NEWEST_RELEASE } = workspace;
  if (!report) return undefined;
  const builder = engine.aside();
  const result = builder.build(workspace);
  const quoted = whatIsQuoted(report);
  const reproduces = (other: Release) =>
    !differenceFromReport(builder.build({ ...workspace, release: other }), workspace);
  const context = {
    release,
    otherVersions: versionsOtherThan(release, report),
    reproducedOn: quoted ? compared.filter(reproduces) : [],
    saidToWork: (report.versions ?? []).flatMap(({ name, works }) => (works ? name : [])),
    skippedCommands: report.skippedCommands ?? [],
  };
  const difference = differenceFromReport(result, workspace);
  const lacking = lackingFrom(workspace, result);
  // An error can come before a missing file is read. An output without that file proves nothing.
  if (quoted && !difference && (quoted === 'error' || !lacking)) return { ...context, kind: 'reproduced', quoted };
  if (lacking) {
    const cause = traceOf(result).failure?.cause;
    const isRemote = cause?.code === 'remote-not-fetched' && lacking.includes(cause.url);
    return { ...context, kind: 'incomplete', lacking, isRemote, reproducedOn: [] };
  }
  if (difference) return { ...context, kind: 'differs', difference };
  return { ...context, kind: 'nothing-quoted', builds: result.ok };
}

function whatIsQuoted({ error, output }: Report) {
  if (error !== undefined) return quotesRefusal(error) ? 'refusal' : 'error';
  return output === undefined ? undefined : 'output';
}

function versionsOtherThan(release: string, { versions = [] }: Report): VerdictContext['otherVersions'] {
  const failing = versions.filter(({ works }) => !works);
  const named = (failing.length > 0 ? failing : versions).map(({ name }) => {
    const match = matchVersion(name);
    return { name, exact: match?.fit === 'exact' ? match.release : undefined };
  });
  if (named.some(({ exact }) => exact === release)) return [];
  return named.map(({ name, exact }) => ({ name, canRun: exact !== undefined }));
}

/** What the build needs and the report did not bring. An empty file that was made in its place does not count. */
function lackingFrom(workspace: Workspace, result: BuildResult): string[] | undefined {
  if (kustomizationFolders(workspace).length === 0) return ['kustomization.yaml'];
  const absent = new Set(missingFiles(workspace).map(({ path }) => path));
  const files = workspace.report?.missingFiles?.filter(
    (path) => absent.has(path) || isPlaceholder(workspace.files[path]),
  );
  const { failure, inputs } = traceOf(result);
  const cause = failure?.cause;
  // A build can fail before it looks for any of them, as it does for a misspelt field.
  const isReached = (path: string) =>
    [path, isKustomizationFile(path) && parentOf(path)].some((each) => inputs.entries.has(`/${each}`));
  if (files?.length && (!cause || files.some(isReached) || cause.code === 'remote-not-fetched')) return files;
  if (cause?.code === 'remote-not-fetched') return [cause.url];
  if (cause?.code === 'chart-not-fetched') return [workspacePath(cause.path)];
  return cause?.code === 'helm-disabled' || cause?.code === 'plugin-disabled' ? [] : undefined;
}
