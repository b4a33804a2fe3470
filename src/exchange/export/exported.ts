import { listed, quoted, type FileContent } from '../../base/index.ts';
import type { Workspace } from '../../model/index.ts';

export interface Exported<Content extends FileContent = string> {
  content: Content;
  /** What the format cannot hold. Backticks mark the user's own names. */
  caveats: string[];
}

/** What a build gave. */
export type Outcome = { ok: true; yaml: string } | { ok: false; error: { message: string } };

/** A sentence about some paths, or nothing if there are none. */
export function caveat(statement: string, paths: readonly string[] = []): string[] {
  return paths.length === 0 ? [] : [`${statement}: ${listed(paths.map(quoted))}.`];
}

export function remotesCaveat({ remotes = [] }: Workspace): string[] {
  // kustomize does read the copy of a chart.
  const urls = remotes.flatMap(({ url, chart }) => (chart ? [] : url));
  return caveat('The real kustomize will fetch these again, and not read the copies that are here', urls);
}

/** Half of a surrogate pair has no UTF-8 form, and NUL ends a string in most tools. */
export function isPlainText(content: FileContent): content is string {
  return typeof content === 'string' && !/[\0\p{Cs}]/u.test(content);
}
