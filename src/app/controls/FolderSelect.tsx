import { useMemo, type ReactNode } from 'react';
import { useWorkspace } from '../state/workspace.ts';
import { PathText } from './PathText.tsx';

interface FolderSelectProps {
  label: string;
  value: string;
  onChange: (folder: string) => void;
  /** More options, and the text to show if the value is one of them. */
  children?: ReactNode;
  shown?: string | undefined;
}

/** A choice among the folders that have a kustomization. */
export function FolderSelect({ label, value, onChange, children, shown: other }: FolderSelectProps) {
  const layers = useWorkspace((state) => state.layers);
  const options = useMemo(
    () =>
      [...layers.keys()].map((folder) => (
        <option key={folder} value={folder}>
          {folder}
        </option>
      )),
    [layers],
  );
  const shown = other ?? (layers.has(value) ? value : `${value} (no kustomization)`);
  return (
    <span className="folder-select" title={shown}>
      <select className="input" aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
        {!other && !layers.has(value) && <option value={value}>{shown}</option>}
        {options}
        {children}
      </select>
      {/* Drawn over the control's own text. The browser can cut that text only at its end, and we cut a path at its
          start. */}
      <span aria-hidden>
        <PathText path={shown} />
      </span>
    </span>
  );
}
