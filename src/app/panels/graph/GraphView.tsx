import { useDeferredValue, useMemo, useState } from 'react';
import { ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import { create } from 'zustand';
import { filterLayers, layerGraph } from '../../../analysis/index.ts';
import { counted } from '../../../base/index.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { CheckAllButton } from '../check/CheckAllButton.tsx';
import { Picture } from './Picture.tsx';
import './graph.css';

const MOST_LAYERS = 500;
const FILTER_FROM = 12;

/** In a store, so that the choice is kept while another tab is shown. */
const useScope = create<{ scope: 'build' | 'workspace' }>(() => ({ scope: 'build' }));

export function GraphView() {
  const { scope } = useScope();
  const workspace = useDeferredValue(useWorkspace((state) => state.workspace));
  const [filter, setFilter] = useState('');
  const all = useMemo(() => layerGraph(workspace, scope), [workspace, scope]);
  const layers = useMemo(() => filterLayers(all, filter), [all, filter]);
  return (
    <section className="graph" aria-label="Graph of layers">
      <div className="graph-bar">
        <ToggleButtonGroup
          className="segments"
          aria-label="Layers to show"
          selectedKeys={[scope]}
          disallowEmptySelection
          onSelectionChange={(keys) => useScope.setState({ scope: keys.has('build') ? 'build' : 'workspace' })}
        >
          <ToggleButton id="build" className="button">
            This build
          </ToggleButton>
          <ToggleButton id="workspace" className="button">
            Whole workspace
          </ToggleButton>
        </ToggleButtonGroup>
        {(all.length >= FILTER_FROM || filter !== '') && (
          <input
            className="input"
            type="search"
            aria-label="Filter the folders"
            placeholder="Filter"
            spellCheck={false}
            value={filter}
            onChange={({ target }) => setFilter(target.value)}
          />
        )}
        <output className="muted">
          {layers.length < all.length && `${layers.length} of `}
          {counted(all.length, 'folder')}
        </output>
        <CheckAllButton />
      </div>
      {layers.length === 0 ? (
        <p className="graph-note muted">{all.length > 0 ? 'No folder matches.' : 'No folder has a kustomization.'}</p>
      ) : layers.length > MOST_LAYERS ? (
        <p className="graph-note muted">At most {MOST_LAYERS} folders are drawn. Use the filter to see some of them.</p>
      ) : (
        <Picture layers={layers} built={workspace.dir} />
      )}
    </section>
  );
}
