import { useMemo } from 'react';
import { lineDiff } from '../../../analysis/index.ts';
import type { FileContent } from '../../../base/index.ts';
import type { Workspace } from '../../../model/index.ts';
import { changeBetween } from '../../../project/files/index.ts';
import { sourceOf } from '../../../yaml/index.ts';
import { DiffLines } from '../../controls/DiffLines.tsx';

const LINES = 40;
const SETTINGS: Record<string, string> = {
  dir: 'folder to build',
  loadRestrictor: 'load restrictor',
  helm: 'Helm version',
};

/** All that a fix would change in `built`, with at most `lines` lines for a file. */
export function FixDiff({ fixed, built, lines = LINES }: { fixed: Workspace; built: Workspace; lines?: number }) {
  const { files, settings } = useMemo(() => {
    const change = changeBetween(built, { ...built, ...fixed, openFile: built.openFile });
    return {
      settings: Object.entries(change.settings),
      files: change.files.map(({ path, from, to }) => ({
        path,
        verb: from === undefined ? 'new' : to === undefined ? 'deleted' : '',
        diff: diffOf(path, lines, from, to),
      })),
    };
  }, [fixed, built, lines]);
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

/** Bytes may be text in UTF-16. Undefined for a binary file. */
function diffOf(path: string, lines: number, from: FileContent = '', to: FileContent = '') {
  const [before, after] = [sourceOf(path, from), sourceOf(path, to)];
  return before.badBytes || after.badBytes ? undefined : lineDiff(before.text, after.text, lines);
}
