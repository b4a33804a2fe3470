// Builds the workspace after every edit, and holds what the panels show of the result.
import { create } from 'zustand';
import { messageOf } from '../../base/index.ts';
import type { Explanation } from '../../diagnostics/index.ts';
import { fileAt, hasQuestions, type Workspace } from '../../model/index.ts';
import { isExercise, originalsOf, withoutSolutions } from '../../project/files/index.ts';
import { BuildClient, type BuildReport, type BuildTrigger } from '../../worker/index.ts';
import { useWorkspace } from './workspace.ts';

export type GoodReport = BuildReport & { ok: true };
export type FailedReport = BuildReport & { ok: false };

interface Explained {
  explanations: Explanation[];
  /** The workspace that was explained. Excerpts are read from it, and fixes are relative to it. */
  workspace: Workspace;
  /** They have no fixes yet, because those take longer. */
  awaitsFixes?: boolean;
  /** Why there are none, if the Worker failed to give them. */
  errorMessage?: string;
}

interface BuildState {
  report?: BuildReport;
  /** The last build that passed. It is stale if it is not `report`. */
  lastGood?: { report: GoodReport; dir: string };
  /** Missing while it is computed. */
  explained?: Explained;
  isBuilding: boolean;
  /** The first answer has been drawn, so downloads that can wait may start. */
  hasAnswered: boolean;
}

/** Half-typed YAML is often broken for a moment. So a failure replaces the output only after this delay. */
const FAILURE_DELAY_MS = 350;
/** Nobody asked for the warnings, so the output is drawn and other queries are sent before the search for them. */
const WARNINGS_DELAY_MS = 200;

export const buildClient = new BuildClient();

export const useBuild = create<BuildState>(() => ({ isBuilding: false, hasAnswered: false }));

/** The last build that passed. A component that uses this is drawn again after every key press. */
export function useGoodReport(): GoodReport | undefined {
  return useBuild((state) => state.lastGood?.report);
}

let newestRequest = 0;

export function buildOnEveryEdit(): void {
  const stop = useBuild.subscribe(({ report }) => {
    if (!report) return;
    stop();
    // The panels are measured in one frame, and filled in the next.
    void nextFrame()
      .then(nextFrame)
      .then(() => useBuild.setState({ hasAnswered: true }));
  });
  for (const type of ['pointerdown', 'focusout'])
    document.addEventListener(type, () => buildClient.noteEndOfTyping(), true);
  useWorkspace.subscribe((state, previous) => {
    const isNew = state.project !== previous.project;
    if (isNew) buildClient.renewSeed();
    if (isNew) useBuild.setState({ report: undefined, lastGood: undefined, explained: undefined });
    if (isNew || state.edits !== previous.edits)
      void rebuild({ isTyped: !isNew && isTyping(previous.workspace, state.workspace) });
  });
}

function isTyping(before: Workspace, after: Workspace): boolean {
  const path = after.openFile;
  return path !== undefined && path === before.openFile && fileAt(before, path) !== fileAt(after, path);
}

export async function rebuild(trigger?: BuildTrigger): Promise<void> {
  const request = ++newestRequest;
  const publish = (state: Partial<BuildState>) => request === newestRequest && useBuild.setState(state);
  const { workspace } = useWorkspace.getState();
  publish({ isBuilding: true });
  const report = await buildClient.build(workspace, trigger);
  if (!report) return;

  // Receiving a result, drawing it, and asking for explanations each run in a separate task, to keep the page
  // responsive.
  await pause(0);

  const shown = useBuild.getState();
  const answer = { report, isBuilding: false };
  if (report.ok) {
    // Warnings stay until the new ones come, so that they do not blink with each key.
    const explained = shown.report?.ok ? shown.explained : undefined;
    publish({ ...answer, lastGood: { report, dir: workspace.dir }, explained });
    if (trigger?.isTyped || !hasQuestions(workspace)) await pause(WARNINGS_DELAY_MS);
    publish({ explained: await explain(report, workspace) });
  } else {
    const explaining = report.stopped ? undefined : explain(report, workspace);
    const delay = pause(FAILURE_DELAY_MS);
    if (shown.report?.ok) await delay;
    publish({ ...answer, explained: await Promise.race([explaining, delay]) });
    publish({ explained: await explaining });
  }
  const { explained } = useBuild.getState();
  if (explained?.awaitsFixes && request === newestRequest) publish({ explained: await withFixes(report, explained) });
}

async function explain(report: BuildReport, workspace: Workspace): Promise<Explained> {
  try {
    const explanations = await explanationsOf(report);
    return { explanations, workspace, awaitsFixes: explanations.length > 0 };
  } catch (error) {
    return { explanations: [], workspace, errorMessage: messageOf(error) };
  }
}

/** If the search for fixes fails, the explanations stay. */
async function withFixes(report: BuildReport, { explanations, workspace }: Explained): Promise<Explained> {
  try {
    return { explanations: await explanationsOf(report, explanations), workspace };
  } catch (error) {
    return { explanations, workspace, errorMessage: `The search for fixes stopped. ${messageOf(error)}` };
  }
}

/** Fixes are looked for only in the second call, which gets the explanations of the first as `early`. */
async function explanationsOf(report: BuildReport, early?: Explanation[]): Promise<Explanation[]> {
  const { workspace, opened } = useWorkspace.getState();
  const query = { fixes: early !== undefined, originals: originalsOf(opened, workspace) };
  const explanations = (await buildClient.explain(report.id, query)) ?? [];
  return isExercise(workspace, opened) ? withoutSolutions(explanations, early) : explanations;
}

/** The warnings and notes that nobody asked for. Answers are shown with their questions. */
export function unaskedIn(explained: Explained | undefined): Explanation[] {
  return explained?.explanations.filter(({ answers }) => !answers?.length) ?? [];
}

function nextFrame(): Promise<unknown> {
  return new Promise((resolve) => requestAnimationFrame(resolve));
}

function pause(milliseconds: number): Promise<undefined> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
