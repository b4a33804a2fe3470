import { useState, type ReactNode } from 'react';
import type { Workspace } from '../../engine/workspace.ts';
import { useSecretCheck } from './use-secret-check.tsx';

interface SecretCheckProps {
  workspace: Workspace;
  children: (copy: Workspace) => ReactNode;
  onClose: () => void;
}

/** `useSecretCheck` as a component, so that Share can load it on demand. */
export function SecretCheck({ workspace, children }: SecretCheckProps) {
  const [leaving] = useState([workspace]);
  const { copies, notice } = useSecretCheck(leaving);
  return (
    <>
      {notice}
      {children(copies[0] ?? workspace)}
    </>
  );
}
