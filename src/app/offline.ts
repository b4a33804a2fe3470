import { IS_EMBEDDED, SERVED_FOLDER } from './embed.ts';
import { useBuild } from './state/build.ts';
import { notify, useNotice } from './state/notices.ts';

/**
 * After the first output, lets a service worker store the whole site. A newer version of the site waits until every tab
 * of the older one is closed, so an open tab always finds its own files.
 */
export function keepForOfflineUse(): void {
  if (import.meta.env.DEV || IS_EMBEDDED || SERVED_FOLDER || !('serviceWorker' in navigator)) return;
  const stop = useBuild.subscribe(({ hasAnswered }) => {
    if (!hasAnswered) return;
    stop();
    // A browser may refuse, as in a private window. The page then works online only.
    register().catch(() => {});
  });
}

async function register(): Promise<void> {
  const { waiting } = await navigator.serviceWorker.register('sw.js');
  if (!waiting || useNotice.getState().notice) return;
  notify({ text: 'A newer playground is ready. It starts once you have closed every tab of this one.' });
}
