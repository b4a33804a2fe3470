import { useMemo } from 'react';
import type { Workspace } from '../../engine/workspace.ts';
import { lineDiff } from '../../insight/line-diff.ts';
import type { Fix } from '../../insight/views.ts';
import { changeBetween } from '../../workspace/change.ts';
import { DiffLines } from '../common/DiffLines.tsx';

const LINES = 40;
const SETTINGS: Record<string, string> = { dir: 'folder to build', loadRestrictor: 'load restrictor' };

/** All that a fix would change in `built`. */
export function FixDiff({ fix, built }: { fix: Fix; built: Workspace }) {
  const { files, settings } = useMemo(() => {
    const change = changeBetween(built, { ...built, ...fix.workspace, openFile: built.openFile });
    return {
      settings: Object.entries(change.settings),
      files: change.files.map(({ path, from = '', to = '' }, index) => ({
        path,
        verb: change.files[index]?.from === undefined ? 'new' : change.files[index].to === undefined ? 'deleted' : '',
        diff: typeof from === 'string' && typeof to === 'string' ? lineDiff(from, to, LINES) : undefined,
      })),
    };
  }, [fix, built]);
  return (
    <>
      {files.map(({ path, verb, diff }) => (
        <figure key={path} className="diff-box">
          <figcaption>
            <code>{path}</code> <span className="muted">{verb}</span>
          </figcaption>
          {diff && <DiffLines diff={diff} />}
        </figure>
      ))}
      {settings.map(([name, value]) => (
        <p key={name}>
          Sets the {SETTINGS[name] ?? name} to <code>{typeof value === 'string' ? value : 'its default'}</code>.
        </p>
      ))}
    </>
  );
}
