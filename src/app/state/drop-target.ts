import { create } from 'zustand';

interface DropTarget {
  /** Shown while files are dragged over the page. */
  label: string;
  /** It calls `decline` if the files are not for it. */
  take(items: (File | FileSystemEntry)[], decline: () => void): void;
}

/** Set while a panel waits for files. Dropped files go to it first, and otherwise to Import. */
export const useDropTarget = create<{ target?: DropTarget }>(() => ({}));
