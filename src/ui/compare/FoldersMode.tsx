import { useState } from 'react';
import { parentOf } from '../../workspace/paths.ts';
import { useSlowAnswer } from '../stores/use-answer.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { Differences } from './Differences.tsx';
import { Pending } from './Pending.tsx';

export function FoldersMode({ resultId }: { resultId: number }) {
  const layers = useWorkspace((state) => state.layers);
  const built = useWorkspace((state) => state.workspace.dir);
  const [chosen, setChosen] = useState<[string?, string?]>([]);
  const folders = [...layers.keys()];
  const others = folders.filter((folder) => folder !== built);
  const sibling = others.find((folder) => parentOf(folder) === parentOf(built)) ?? others[0] ?? built;
  const [left = sibling, right = built] = chosen.map((folder) =>
    folder !== undefined && layers.has(folder) ? folder : undefined,
  );
  const { answer, asked, fault } = useSlowAnswer('compareFolders', resultId, [left, right]);
  if (folders.length < 2) return <p className="muted">There is only one folder with a kustomization here.</p>;

  const choice = (label: string, value: string, onChange: (folder: string) => void) => (
    <select className="input" aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
      {folders.map((folder) => (
        <option key={folder}>{folder}</option>
      ))}
    </select>
  );
  return (
    <>
      <div className="compare-choice">
        {choice('Left folder', left, (folder) => setChosen([folder, chosen[1]]))}
        against
        {choice('Right folder', right, (folder) => setChosen([chosen[0], folder]))}
      </div>
      {answer && asked ? <Differences comparison={answer} labels={asked} /> : <Pending fault={fault} />}
    </>
  );
}
