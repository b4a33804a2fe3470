import { memoize } from '../../base/index.ts';
import type { FileSource } from '../../engine/index.ts';
import { joinPath } from '../../go/index.ts';
import { readHelmIgnore } from '../../model/index.ts';
import type { Source } from '../../yaml/index.ts';

const NO_RULES: Source = { file: '', text: '' };

const ignoreTestOf = memoize(({ text }: Source) => readHelmIgnore(text).ignores);

/** The files that Helm reads, from the chart's folder. None without a `Chart.yaml`, since any folder can be named. */
export function chartFilesIn(
  tree: FileSource,
  chart: string,
  sourceAt: (path: string) => Source | undefined,
): string[] {
  if (!tree.list(chart)?.includes('Chart.yaml')) return [];
  const ignores = ignoreTestOf(sourceAt(joinPath(chart, '.helmignore')) ?? NO_RULES);
  const [files, waiting, seen] = [[] as string[], ['.'], new Set<string>()];
  for (const name of waiting) {
    const path = joinPath(chart, name);
    const names = tree.list(path);
    // kustomize reads the values itself, and the rules must stay with the files.
    const isNeeded = ['.', '.helmignore', 'values.yaml'].includes(name);
    if (!isNeeded && (name === '.git' || ignores(name, names !== undefined))) continue;
    if (!names) files.push(name);
    // On a disk, a symbolic link can lead back to a folder above it.
    else if (!seen.has(tree.resolve(path))) {
      seen.add(tree.resolve(path));
      for (const inner of names) waiting.push(joinPath(name, inner));
    }
  }
  return files;
}
