import { lazy, Suspense, type ComponentType } from 'react';
import { useGuide, useGuideKind } from '../note/store.ts';
import '../note/guide.css';

const PANELS = {
  Lesson: panel(async () => (await import('../lessons/LessonPanel.tsx')).LessonPanel),
  'Make a lesson': panel(async () => (await import('../lessons/MakingPanel.tsx')).MakingPanel),
  Attempt: panel(async () => (await import('../lessons/AttemptPanel.tsx')).AttemptPanel),
  Note: panel(async () => (await import('../note/NotePanel.tsx')).NotePanel),
};

/** The text beside the playground, if there is any. */
export function Guide() {
  const kind = useGuideKind();
  const isFolded = useGuide((state) => state.isFolded);
  if (!kind) return null;
  const Panel = PANELS[kind];
  return (
    <aside className="guide" aria-label={kind} data-folded={isFolded || undefined}>
      <Suspense>
        <Panel />
      </Suspense>
    </aside>
  );
}

function panel(load: () => Promise<ComponentType>) {
  return lazy(async () => ({ default: await load().catch(() => Unavailable) }));
}

function Unavailable() {
  return <p className="empty">This text could not be downloaded. Reload the page to try again.</p>;
}
