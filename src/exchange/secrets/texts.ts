// Every text that travels with a workspace: files, their names, and all other fields, known to us or not.
import type { FileContent } from '../../base/index.ts';
import type { Workspace } from '../../model/index.ts';

export interface TextPlace {
  /** `path` is for file names and the like, which the build looks up. */
  kind: 'file' | 'path' | 'field';
  /** The path of a file, or the name of a field such as `note` or `report.error`. */
  name: string;
}

const PATH_FIELD = /^(?:dir|flux|openFile|folders|remotes|report\.missingFiles|questions\.input\.file)\b/;
/** These name a resource, and must go on naming it. */
const NAME_FIELD = /^(?:expectedAbsent|questions\.absent)\.(?:kind|name|namespace)$/;
const FIXED_FIELD = /^(?:release|loadRestrictor|helm)$/;

/** A copy with `change` applied to each text. */
export function mapTexts(
  workspace: Workspace,
  change: (content: FileContent, place: TextPlace) => FileContent,
): Workspace {
  const path = (text: string, name: string) => String(change(text, { kind: 'path', name }));
  const map = (value: unknown, name: string): unknown => {
    if (FIXED_FIELD.test(name) || value === null) return value;
    if (typeof value === 'string' || value instanceof Uint8Array) {
      return change(value, { kind: PATH_FIELD.test(name) || NAME_FIELD.test(name) ? 'path' : 'field', name });
    }
    if (Array.isArray(value)) return value.map((item) => map(item, name));
    if (typeof value !== 'object') return value;
    const entries = Object.entries(value).map(([key, inner]) => [
      path(key, name),
      map(inner, name ? `${name}.${key}` : key),
    ]);
    return Object.fromEntries(entries);
  };
  const { files, ...fields } = workspace;
  const changed = Object.entries(files).map(
    ([name, content]) => [path(name, 'files'), change(content, { kind: 'file', name })] as const,
  );
  return { ...(map(fields, '') as Omit<Workspace, 'files'>), files: Object.fromEntries(changed) };
}
