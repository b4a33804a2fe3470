// An explanation in the user's own paths, with what a terminal needs to show it. `explain --json` prints these.
import { allReferences } from '../analysis/index.ts';
import type { Explanation, LabelledPlace, RefusedField } from '../diagnostics/index.ts';
import { treeOf } from '../engine/index.ts';
import { changesOf, type FixChanges, type Mask } from './fix-changes.ts';
import type { LoadedFolder } from './load.ts';

export interface PrintableExplanation extends Omit<Explanation, 'identity' | 'places' | 'fixes' | 'refused'> {
  refused?: Omit<RefusedField, 'identity'>[];
  /** `excerpt` is the line that the place starts on. */
  places: (LabelledPlace & { excerpt: string })[];
  /** `number` counts the fixes of all explanations from 1. `--apply` takes it. */
  fixes: ({ number: number; title: string; effect: string; alsoChanges: string[] } & FixChanges)[];
}

export function printableExplanations(
  explanations: Explanation[],
  loaded: LoadedFolder,
  mask: Mask,
): PrintableExplanation[] {
  const { workspace, userPath } = loaded;
  const tree = treeOf(workspace);
  const named = new Set(allReferences(workspace).map(({ path }) => path));
  const reword = (text: string) =>
    mask.message(text).replace(/`([^`]+?)(:\d+)?`/g, (quoted, path: string, line = '') => {
      // A name with no slash and no line is more likely an entry as it is written, or a resource.
      const isPath = (line || /^[^./].*\//.test(path)) && (named.has(path) || tree.at(`/${path}`) !== undefined);
      return isPath ? `\`${userPath(path)}${line}\`` : quoted;
    });
  const lineAt = ({ file, line }: LabelledPlace) => {
    const content = workspace.files[file];
    return content === undefined ? '' : (mask.file(file, content).split(/\r?\n/, line)[line - 1] ?? '');
  };
  const allFixes = explanations.flatMap(({ fixes }) => fixes);
  // The identity is left out, because it can hold a secret.
  return explanations.map(({ identity: _, ...explanation }) => ({
    ...explanation,
    title: reword(explanation.title),
    story: explanation.story?.map(({ text, place }) => ({
      text: reword(text),
      place: place && { ...place, file: userPath(place.file) },
    })),
    details: explanation.details.map(reword),
    refused: explanation.refused?.map(({ index, line, field }) => ({ index, line, field: mask.message(field) })),
    help: explanation.help && reword(explanation.help),
    places: explanation.places.map((place) => ({
      ...place,
      file: userPath(place.file),
      label: reword(place.label),
      excerpt: lineAt(place),
    })),
    fixes: explanation.fixes.map((fix) => ({
      number: allFixes.indexOf(fix) + 1,
      title: reword(fix.title),
      effect: reword(fix.effect),
      alsoChanges: fix.alsoChanges.map(reword),
      ...changesOf(fix.workspace, loaded, mask),
    })),
  }));
}
