// The effect on the output of the line that the editor's cursor is on.
import { create } from 'zustand';
import type { InputEffect } from '../../analysis/index.ts';
import { buildClient, useBuild } from './build.ts';
import { useWorkspace } from './workspace.ts';

interface InputEffectState {
  cursor?: { file: string; line: number };
  inputEffect?: InputEffect;
  /** It was asked because the files changed, and not only because the cursor moved. */
  isAfterEdit?: boolean;
}

/** This query runs in the same Worker as the build, so we wait until the cursor stops moving. */
const CURSOR_PAUSE_MS = 120;

export const useInputEffect = create<InputEffectState>(() => ({}));

let timer: ReturnType<typeof setTimeout> | undefined;
let newestRequest = 0;
let answeredResultId: number | undefined;

export function moveCursor(file: string, line: number): void {
  const { cursor } = useInputEffect.getState();
  if (cursor?.file === file && cursor.line === line) return;
  useInputEffect.setState({ cursor: { file, line } });
  askSoon();
}

useBuild.subscribe((state, previous) => {
  if (state.report !== previous.report || state.isBuilding !== previous.isBuilding) askSoon();
  // Until the next answer comes, the old numbers would mark other lines.
  const { inputEffect } = useInputEffect.getState();
  if (
    inputEffect?.lines.length &&
    state.lastGood?.report.output.lineCount !== previous.lastGood?.report.output.lineCount
  )
    useInputEffect.setState({ inputEffect: { ...inputEffect, lines: [] } });
});

useWorkspace.subscribe(({ workspace, project }, previous) => {
  if (workspace.openFile === previous.workspace.openFile && project === previous.project) return;
  newestRequest++;
  useInputEffect.setState({ cursor: undefined, inputEffect: undefined });
});

function askSoon(): void {
  const request = ++newestRequest;
  clearTimeout(timer);
  timer = setTimeout(() => void ask(request), CURSOR_PAUSE_MS);
}

async function ask(request: number): Promise<void> {
  const { report, isBuilding } = useBuild.getState();
  const { cursor } = useInputEffect.getState();
  if (isBuilding) return;
  const asking = report?.ok && cursor ? buildClient.ask('inputEffect', report.id, cursor.file, cursor.line) : undefined;
  // If the Worker fails, the next build reports it. Here we only highlight nothing.
  const inputEffect = await asking?.catch(() => undefined);
  if (request !== newestRequest) return;
  useInputEffect.setState({ inputEffect, isAfterEdit: report?.id !== answeredResultId });
  answeredResultId = report?.id;
}
