// What a pasted text turns out to be, as plain data that can cross from a Worker.
import { kustomizationFolders } from '../../analysis/index.ts';
import { quotesRefusal, readQuotedError, type QuotedError } from '../../diagnostics/index.ts';
import type { Engine } from '../../engine/index.ts';
import { ImportError } from '../import-error.ts';
import { NO_FILES, readThread } from './read-report.ts';
import type { ReportReading } from './reading.ts';

export type PastedText =
  /** The opening post first. There is an `error` if it quotes a known one, and no post shows a kustomization. */
  { readings: ReportReading[]; error?: QuotedError } | { refusal: string };

export function readPasted(text: string, engine: Engine): PastedText {
  try {
    const all = readThread(text, engine);
    const [{ workspace }] = all;
    const readings = all.filter((each) => Object.keys(each.workspace.files).length + each.leftOut.length > 0);
    const startsWithError = /^(?:error|panic): /i.test(text.trim()) || quotesRefusal(text.trim().split('\n', 1)[0]!);
    // An error can print a part of a file, which is then no file of the report.
    const isErrorAlone = startsWithError && !/\n\s*\n|```/.test(text.trim());
    const hasKustomization = !isErrorAlone && all.some((each) => kustomizationFolders(each.workspace).length > 0);
    const quote = startsWithError ? text : (workspace.report?.error ?? text);
    const error = hasKustomization ? undefined : readQuotedError(quote);
    return error || readings.length > 0 ? { readings, error } : { refusal: NO_FILES };
  } catch (error) {
    if (error instanceof ImportError) return { refusal: error.message };
    throw error;
  }
}
