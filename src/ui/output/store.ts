import { useMemo } from 'react';
import { create } from 'zustand';
import type { ResourceSummary } from '../../insight/views.ts';
import { useWorkspace } from '../stores/workspace.ts';

interface OutputState {
  filter: string;
  chosen?: { resource: ResourceSummary; index: number };
  /** The line whose origin is shown, counted from 1. */
  line?: number;
  /** Each new object is a request to bring that line of the output to the top. */
  scrollTo?: { line: number };
}

export const useOutput = create<OutputState>(() => ({ filter: '' }));

useWorkspace.subscribe((state, previous) => {
  if (state.volume !== previous.volume)
    useOutput.setState({ filter: '', chosen: undefined, line: undefined, scrollTo: undefined });
});

export function choose(resources: ResourceSummary[], index: number): void {
  const resource = resources[index];
  if (resource) useOutput.setState({ chosen: { resource, index } });
}

/** The chosen resource's index in a later build: found by name, or by position if an edit has renamed it. */
export function useSelectedResource(resources: ResourceSummary[]): number {
  const chosen = useOutput((state) => state.chosen);
  return useMemo(() => {
    if (!chosen) return 0;
    const { kind, name, namespace, apiVersion } = chosen.resource;
    const found = resources.findIndex(
      (other) =>
        other.name === name && other.kind === kind && other.namespace === namespace && other.apiVersion === apiVersion,
    );
    return found >= 0 ? found : Math.min(chosen.index, resources.length - 1);
  }, [chosen, resources]);
}

export function selectLine(line: number | undefined): void {
  useOutput.setState({ line });
}
