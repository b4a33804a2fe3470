import { useSyncExternalStore } from 'react';

/** Too narrow for columns. */
export const NARROW = '(max-width: 720px)';
/** Wide enough for columns, with none to spare. */
export const SNUG = '(width < 1200px)';
/** Monaco cannot select or paste on a touch screen. */
export const TOUCH_ONLY = '(hover: none) and (pointer: coarse)';

export function useMedia(query: string): boolean {
  return useSyncExternalStore(
    (onChange) => {
      const media = matchMedia(query);
      media.addEventListener('change', onChange);
      return () => media.removeEventListener('change', onChange);
    },
    () => matchMedia(query).matches,
  );
}
