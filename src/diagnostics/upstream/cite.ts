// Chooses the upstream threads that are about an explanation.
import { joinThreads, type UpstreamThread } from '../../analysis/index.ts';
import { compareVersions, fileAt, NEWEST_RELEASE, type Workspace } from '../../model/index.ts';
import { sourceOf } from '../../yaml/index.ts';
import type { Explanation } from '../explanation.ts';
import { THREADS_BY_CODE } from './threads-by-code.ts';

/** Adds the threads of its code to those that it has about changes between releases. */
export function withUpstream({ upstream: ofChanges, ...explanation }: Explanation, workspace: Workspace): Explanation {
  const { release = NEWEST_RELEASE } = workspace;
  const ofCode = (THREADS_BY_CODE[explanation.code] ?? []).flatMap(({ marked, ...thread }) => {
    // A problem that is still there after a fix has another cause.
    const isFixedHere = thread.fixedIn !== undefined && compareVersions(release, thread.fixedIn) >= 0;
    return isFixedHere || (marked && !marked.test(markedText(explanation, workspace))) ? [] : thread;
  });
  const upstream = joinThreads(ofCode, ofChanges);
  return upstream.length > 0 ? { ...explanation, upstream } : explanation;
}

/** The threads on all causes of a code. */
export function threadsOfCode(code: string): UpstreamThread[] {
  return (THREADS_BY_CODE[code] ?? []).map(({ marked: _, ...thread }) => thread);
}

/** Enough to tell the cause, and the lines of a large file are costly to find. */
const MOST_PLACES = 4;

function markedText({ places }: Explanation, workspace: Workspace): string {
  return places
    .slice(0, MOST_PLACES)
    .flatMap(({ file, line, endLine }) =>
      sourceOf(file, fileAt(workspace, file) ?? '')
        .text.split('\n', endLine)
        .slice(line - 1),
    )
    .join('\n');
}
