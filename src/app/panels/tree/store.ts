import { create } from 'zustand';
import { ancestorsOf } from '../../../go/index.ts';
import type { NewLayerKind } from '../../../project/files/index.ts';
import { useWorkspace } from '../../state/workspace.ts';

/** What the path dialog asks for. `path` is the entry to change, or the folder to create in. */
export interface Prompt {
  kind: 'file' | 'folder' | 'rename' | 'move' | NewLayerKind;
  path: string;
}

interface TreeState {
  collapsed: ReadonlySet<string>;
  /** The row that the keyboard and the menu act on. */
  current?: string;
  prompt?: Prompt;
}

/** A tree with more files opens folded, except for the folders that contain the open file. */
const UNFOLDED_FILES = 40;

export const useTree = create<TreeState>(() => ({ collapsed: new Set() }));

useWorkspace.subscribe(({ project, listing, workspace: { openFile, remotes = [] }, jump }, previous) => {
  const isNew = project !== previous.project;
  if (isNew) {
    const collapsed = new Set(listing.files.length > UNFOLDED_FILES ? listing.folders : []);
    useTree.setState({ collapsed, current: undefined, prompt: undefined });
  }
  // The many files of a fetched chart would push the user's own out of view.
  for (const { path, chart } of isNew || remotes !== previous.workspace.remotes ? remotes : []) {
    const isKnown = !isNew && previous.workspace.remotes?.some((remote) => remote.path === path);
    if (chart && !isKnown && !useTree.getState().collapsed.has(path)) toggle(path);
  }
  const isShown = isNew || openFile !== previous.workspace.openFile || (jump && jump !== previous.jump);
  if (isShown && openFile !== undefined) reveal(openFile);
});

export function reveal(path: string): void {
  const collapsed = new Set(useTree.getState().collapsed);
  for (const folder of ancestorsOf(path)) collapsed.delete(folder);
  useTree.setState({ collapsed, current: path });
}

export function toggle(folder: string): void {
  const collapsed = new Set(useTree.getState().collapsed);
  if (!collapsed.delete(folder)) collapsed.add(folder);
  useTree.setState({ collapsed });
}

export function ask(kind: Prompt['kind'], path: string): void {
  useTree.setState({ prompt: { kind, path } });
}
