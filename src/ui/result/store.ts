import { create } from 'zustand';

/** The title of the result's open tab. */
export const useView = create(() => ({ view: 'Output' }));

export function showView(view: string): void {
  useView.setState({ view });
}
