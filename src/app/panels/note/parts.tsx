// What the panel of a lesson and that of a note share.
import type { ReactNode } from 'react';
import { IconButton } from '../../controls/controls.tsx';
import { MetMark } from '../../controls/MetMark.tsx';
import { useGuide } from './store.ts';

export function GuideBar({ isMet, children }: { isMet: boolean | undefined; children: ReactNode }) {
  const isFolded = useGuide((state) => state.isFolded);
  return (
    <div className="pane-bar">
      {children}
      {isMet && <span className="tag guide-met">Goal met</span>}
      <IconButton
        icon={isFolded ? 'chevronDown' : 'chevronUp'}
        label={isFolded ? 'Show the text' : 'Hide the text'}
        onPress={() => useGuide.setState({ isFolded: !isFolded })}
      />
    </div>
  );
}

export function Check({ isMet, children }: { isMet: boolean | undefined; children: ReactNode }) {
  return (
    <li className="goal-check">
      <MetMark isMet={isMet} />
      <span>{children}</span>
    </li>
  );
}
