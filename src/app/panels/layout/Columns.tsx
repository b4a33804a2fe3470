import type { ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { isExercise } from '../../../project/files/index.ts';
import { IS_EMBEDDED } from '../../embed.ts';
import { BARELY_WIDE, NARROW, PHONE_SIDEWAYS, useMedia } from '../../media.ts';
import { useColumn, type Column } from '../../state/column.ts';
import { useSession } from '../../state/session.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { EditorPanel } from '../editor/EditorPanel.tsx';
import { useGuide, useGuideKind } from '../note/store.ts';
import { ResultPanel } from '../result/ResultPanel.tsx';
import { FilesPanel } from '../tree/FilesPanel.tsx';
import { ColumnTabs, panelId, tabId } from './ColumnTabs.tsx';

/**
 * The three columns, side by side or as tabs. Both layouts are the same elements, and only their style differs, so
 * resizing the window or turning a phone loses no state, such as the editor's undo history.
 */
export function Columns() {
  const isTabbed = useIsTabbed();
  // A lesson, a note or an exercise takes a column of its own.
  const isLesson = useSession(({ lesson }) => lesson !== undefined);
  const hasNote = useWorkspace(
    ({ opened }) =>
      Boolean(opened.note || opened.attemptAt || opened.edited) ||
      'lessonDraft' in opened ||
      isExercise(opened, opened),
  );
  const isTight = IS_EMBEDDED || isLesson || hasNote;
  return (
    <>
      {isTabbed && <ColumnTabs />}
      <div className="columns" data-tabbed={isTabbed || undefined}>
        <Group key={String(isTight)} disabled={isTabbed}>
          <Panel
            defaultSize={isTight || matchMedia(BARELY_WIDE).matches ? 210 : 250}
            minSize={170}
            groupResizeBehavior="preserve-pixel-size"
          >
            <ColumnBody column="Files" isTabbed={isTabbed}>
              <FilesPanel />
            </ColumnBody>
          </Panel>
          <Separator className="separator" aria-label="Resize the files" />
          <Panel minSize={200}>
            <ColumnBody column="Editor" isTabbed={isTabbed}>
              <EditorPanel />
            </ColumnBody>
          </Panel>
          <Separator className="separator" aria-label="Resize the result" />
          <Panel defaultSize="46%" minSize={280}>
            <ColumnBody column="Result" isTabbed={isTabbed}>
              <ResultPanel />
            </ColumnBody>
          </Panel>
        </Group>
      </div>
    </>
  );
}

function ColumnBody({ column, isTabbed, children }: { column: Column; isTabbed: boolean; children: ReactNode }) {
  const isShown = useColumn((state) => state.column === column);
  const asTabPanel = { role: 'tabpanel', 'aria-labelledby': tabId(column), inert: !isShown };
  return (
    <div id={panelId(column)} className="column" {...(isTabbed && asTabPanel)}>
      {children}
    </div>
  );
}

/** On a phone that is held sideways, a lesson or a note stands beside the columns and leaves room for only one. */
function useIsTabbed(): boolean {
  const [isNarrow, isSideways, hasGuide] = [useMedia(NARROW), useMedia(PHONE_SIDEWAYS), useGuideKind() !== undefined];
  const isGuideFolded = useGuide((state) => state.isFolded);
  return isNarrow || (isSideways && hasGuide && !isGuideFolded);
}
