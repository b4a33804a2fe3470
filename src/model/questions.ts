/** Something that a user asked about the output. It stays with the workspace, and is judged again after each edit. */
export type Question =
  /** YAML of only the wanted parts: `kind`, `metadata.name` and the fields that matter. */
  | { expected: string }
  | { absent: AbsentField }
  /** "Why did this do nothing?" The line's `text` finds it again when lines have moved. */
  | { input: { file: string; line: number; text: string } };

/** A field that must not be in the output, or without `path` a whole resource. */
export interface AbsentField {
  kind: string;
  name: string;
  /** Without it, resources in any namespace count. */
  namespace?: string;
  /** Dotted, with a list item as `[name=x]`, `[=x]` or an index, and a key that has dots as `[a.b/c]`. */
  path?: string;
}
