// A kustomization names a chart in two parts: the folder around it in `chartHome`, and the rest in `name`.
import { kustomizationIn, type Edit, type PathReference } from '../../analysis/index.ts';
import { groupBy } from '../../base/index.ts';
import { baseName, folderOf, relativePath } from '../../go/index.ts';
import type { Workspace } from '../../model/index.ts';
import { renderYaml, replaceText, setField, settingOf } from '../../yaml/index.ts';

/** A `chartHome` that is written out is a path like any other, and is not corrected here. */
export function chartCorrections(
  before: Workspace,
  references: readonly PathReference[],
  moved: (path: string) => string,
): Edit[] {
  const charts = references.filter(({ chart }) => chart === 'folder');
  return groupBy(charts, ({ dir }) => dir).flatMap((ofOneFolder) => [
    ...ofOneFolder.flatMap(({ path = '', span }) => {
      const name = baseName(moved(path));
      return name === baseName(path) ? [] : replaceText(span, renderYaml(name, 'flow'));
    }),
    ...newHome(before, ofOneFolder, moved),
  ]);
}

/** One home serves all the charts of a kustomization, so they must have moved together. */
function newHome(before: Workspace, charts: readonly PathReference[], moved: (path: string) => string): Edit[] {
  const { dir } = charts[0]!;
  const node = kustomizationIn(before, dir);
  const globals = settingOf(node, 'helmGlobals')?.value;
  const own = charts.filter(({ field }) => field === 'helmCharts.name');
  const homes = own.map(({ path = '', written }) => {
    const isVersioned = written.split('/').length > 2;
    return relativePath(moved(dir), folderOf(isVersioned ? folderOf(moved(path)) : moved(path)));
  });
  const [chartHome] = homes;
  if (!chartHome || chartHome === 'charts' || new Set(homes).size > 1 || settingOf(globals, 'chartHome')) return [];
  return globals ? setField(globals, 'chartHome', chartHome) : setField(node, 'helmGlobals', { chartHome });
}
