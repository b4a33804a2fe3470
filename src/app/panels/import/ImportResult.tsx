import { useState } from 'react';
import type { Imported } from '../../../project/files/index.ts';
import { onDemand } from '../../controls/on-demand.tsx';
import { Preview } from './Preview.tsx';

const ErrorAlone = onDemand(async () => (await import('./ErrorAlone.tsx')).ErrorAlone);
const CoursePreview = onDemand(async () => (await import('./CoursePreview.tsx')).CoursePreview);

/** A course, the page of an error that came without files, or a preview with a choice of whose files to take. */
export function ImportResult({
  proposals,
  error,
  course,
  ...exits
}: Imported & { onBack: () => void; onDone: () => void }) {
  const [chosen, setChosen] = useState<number>();
  const withFiles = proposals.findIndex(({ rows }) => rows.some(({ isIncluded }) => isIncluded));
  const index = chosen ?? Math.max(0, withFiles);
  const proposal = proposals[index];
  if (course && chosen === undefined) return <CoursePreview files={course} {...exits} onPreview={() => setChosen(0)} />;
  if (error && chosen === undefined) {
    return <ErrorAlone {...error} {...exits} onPreview={withFiles < 0 ? undefined : () => setChosen(withFiles)} />;
  }
  return (
    <>
      {proposals.length > 1 && (
        <label className="field">
          Take the files of
          <select className="input" value={index} onChange={({ target }) => setChosen(Number(target.value))}>
            {proposals.map(({ origin }, at) => (
              <option key={at} value={at}>
                {origin}
              </option>
            ))}
          </select>
        </label>
      )}
      {proposal && (
        <Preview key={index} initial={proposal} takesFocus={!!(error ?? course) || chosen === undefined} {...exits} />
      )}
    </>
  );
}
