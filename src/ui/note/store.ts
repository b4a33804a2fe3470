import { create } from 'zustand';
import { useWorkspace } from '../stores/workspace.ts';

export const useGuide = create(() => ({ isEditing: false, isFolded: false }));

useWorkspace.subscribe(({ volume }, previous) => {
  if (volume !== previous.volume) useGuide.setState({ isEditing: false, isFolded: false });
});

export function editNote(): void {
  useGuide.setState({ isEditing: true, isFolded: false });
}
