import { useState, type ComponentType } from 'react';
import { ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import { useBuild } from '../stores/build.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { ComponentsMode } from './ComponentsMode.tsx';
import { EditsMode } from './EditsMode.tsx';
import { ExpectedMode } from './ExpectedMode.tsx';
import { FoldersMode } from './FoldersMode.tsx';
import './compare.css';

const MODES: Record<string, ComponentType<{ resultId: number }>> = {
  Folders: FoldersMode,
  'My edits': EditsMode,
  Components: ComponentsMode,
  'Expected output': ExpectedMode,
};

export function CompareView() {
  const resultId = useBuild((state) => state.report?.id);
  const [mode, setMode] = useState(() =>
    useWorkspace.getState().workspace.expectedOutput ? 'Expected output' : 'Folders',
  );
  const Mode = MODES[mode];
  return (
    <section className="compare" aria-label="Comparison" tabIndex={0}>
      <ToggleButtonGroup
        className="segments"
        aria-label="What to compare"
        selectedKeys={[mode]}
        disallowEmptySelection
        onSelectionChange={([key]) => setMode(String(key))}
      >
        {Object.keys(MODES).map((name) => (
          <ToggleButton key={name} id={name} className="button">
            {name}
          </ToggleButton>
        ))}
      </ToggleButtonGroup>
      {Mode && resultId !== undefined && <Mode resultId={resultId} />}
    </section>
  );
}
