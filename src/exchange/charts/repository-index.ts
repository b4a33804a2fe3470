// Finds a chart's version in the `index.yaml` of a repository.
import { listed, nearest, quoted, type FileContent } from '../../base/index.ts';
import { isCompatible, newestFirst } from '../../helm/index.ts';
import { field, itemsOf, looseDocuments, sourceOf, textOf } from '../../yaml/index.ts';
import { ImportError } from '../import-error.ts';
import type { MissingChart } from './missing-chart.ts';

interface IndexEntry {
  readonly version: string;
  /** It may be relative to the index. */
  readonly url: string;
  readonly digest: string;
}

/** As in Helm, a version that is written the same way wins. Otherwise the newest one in the range does. */
export function entryInIndex(index: FileContent, { name, version, devel }: MissingChart): IndexEntry {
  const entries = entriesOf(index, name).toSorted((left, right) => newestFirst(left.version, right.version));
  const range = version || (devel ? '>0.0.0-0' : '*');
  const entry =
    entries.find((each) => each.version === version) ?? entries.find((each) => isCompatible(range, each.version));
  if (entry) return entry;
  const newest = listed(entries.slice(0, 3).map((each) => quoted(each.version)));
  const wanted = version ? `version ${quoted(version)}` : 'stable version';
  throw new ImportError(`The repository has no ${wanted} of ${quoted(name)}. Its newest: ${newest}.`);
}

function entriesOf(index: FileContent, name: string): IndexEntry[] {
  const charts = field(looseDocuments(sourceOf('index.yaml', index), 1)[0], 'entries');
  if (charts?.kind !== 'mapping') throw new ImportError('Its `index.yaml` is not the index of a chart repository.');
  const entries = itemsOf(field(charts, name)).map((entry) => ({
    version: textOf(field(entry, 'version')),
    url: textOf(itemsOf(field(entry, 'urls'))[0]),
    digest: textOf(field(entry, 'digest')),
  }));
  if (entries.length > 0) return entries;
  const names = charts.entries.map(({ key }) => textOf(key)).filter((other) => other !== name);
  const similar = nearest(name, names);
  const others = similar.length > 0 ? similar : names;
  const hint = others.length > 0 ? ` It has ${listed(others.map(quoted), 5)}.` : '';
  throw new ImportError(`The repository has no chart ${quoted(name)}.${hint}`);
}
