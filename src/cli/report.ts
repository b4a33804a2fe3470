// An explanation in the user's own paths, with what a terminal needs to show it. `explain --json` prints these.
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { isSameEntry, treeOf } from '../engine/files/tree.ts';
import type { FileContent, Workspace } from '../engine/workspace.ts';
import { sourceOf } from '../engine/yaml/text.ts';
import { allReferences } from '../insight/references/index.ts';
import type { Explanation, LabelledPlace } from '../insight/views.ts';
import type { Loaded } from './load.ts';

export interface Report extends Omit<Explanation, 'places' | 'fixes'> {
  /** `excerpt` is the line that the place starts on. */
  places: (LabelledPlace & { excerpt: string })[];
  fixes: { title: string; effect: string; diff: string }[];
}

export function reportOf(explanation: Explanation, loaded: Loaded): Report {
  const { workspace, userPath } = loaded;
  const { title, details, help, places, fixes } = explanation;
  const tree = treeOf(workspace);
  const named = new Set(allReferences(workspace).map(({ path }) => path));
  const reword = (text: string) =>
    text.replace(/`([^`]+?)(:\d+)?`/g, (quoted, path: string, line = '') => {
      // A name with no slash and no line is more likely an entry as it is written, or a resource.
      const isPath = (line || /^[^./].*\//.test(path)) && (named.has(path) || tree.at(`/${path}`) !== undefined);
      return isPath ? `\`${userPath(path)}${line}\`` : quoted;
    });
  return {
    ...explanation,
    title: reword(title),
    details: details.map(reword),
    help: help && reword(help),
    places: places.map((place) => ({
      ...place,
      file: userPath(place.file),
      label: reword(place.label),
      excerpt: textOf(workspace.files[place.file]).split(/\r?\n/, place.line)[place.line - 1] ?? '',
    })),
    fixes: fixes.map((fix) => ({
      title: reword(fix.title),
      effect: reword(fix.effect),
      diff: diffTo(fix.workspace, loaded),
    })),
  };
}

function diffTo({ files: after }: Workspace, { workspace: { files: before }, userPath }: Loaded): string {
  return Object.keys({ ...before, ...after })
    .filter((path) => !isSameEntry(before[path], after[path]))
    .map((path) => {
      const [from, to] = [before[path], after[path]];
      const nameOf = (content: FileContent | undefined) => (content === undefined ? '/dev/null' : userPath(path));
      const layout = { context: 2, headerOptions: FILE_HEADERS_ONLY };
      return createTwoFilesPatch(nameOf(from), nameOf(to), textOf(from), textOf(to), undefined, undefined, layout);
    })
    .join('');
}

function textOf(content: FileContent = ''): string {
  return typeof content === 'string' ? content : sourceOf('', content).text;
}
