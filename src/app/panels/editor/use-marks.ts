import { useMemo } from 'react';
import { useBuild } from '../../state/build.ts';
import { applyFix, runOrNotify } from '../../state/file-actions.ts';
import { useIsTask } from '../../state/use-is-task.ts';
import type { Mark } from './editor.ts';

const plain = (text: string) => text.replaceAll('`', '');

/** The places of the explanations that are in this file. Only the main place gets the explanation's severity. */
export function useMarks(path: string | undefined): Mark[] {
  const explained = useBuild((state) => state.explained);
  const isTask = useIsTask();
  return useMemo(
    () =>
      explained?.explanations.flatMap(({ places, severity, title, fixes: proved }) => {
        const fixes = (isTask ? [] : proved).map((fix) => ({
          title: plain(fix.title),
          apply: () => runOrNotify(() => applyFix(fix, explained.workspace), 'This fix cannot be applied: '),
        }));
        return places
          .map((place, index) => ({
            ...place,
            severity: index === 0 ? severity : ('note' as const),
            message: plain(index === 0 ? title : place.label),
            fixes,
          }))
          .filter((mark) => mark.file === path);
      }) ?? [],
    [explained, path, isTask],
  );
}
