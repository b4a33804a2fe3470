export interface Suggestion {
  /** A `field` is one of a fixed set. A `key` is one that a chart or a schema knows, and the user may mean another. */
  readonly kind: 'field' | 'key' | 'value' | 'file' | 'folder' | 'name';
  readonly label: string;
  /** The default is the label. Lines after the first are indented from the start of the cursor's line. */
  readonly insert?: string;
  /** How many characters before the cursor it replaces, if not all of the word. */
  readonly replaces?: number;
  /** The same for the characters after the cursor. */
  readonly replacesAfter?: number;
  readonly detail?: string;
  /** Markdown. */
  readonly help?: string | undefined;
  readonly isDeprecated?: boolean;
  /** Whether something more must follow it. */
  readonly continues?: boolean;
}

/**
 * Whether Enter may take a suggestion that the user has not picked. A path or a name may be one that does not exist
 * yet, so a suggestion that only looks like it must not replace it.
 */
export function isSafeOnEnter({ kind, label }: Suggestion, typed: string): boolean {
  if (kind === 'field' || kind === 'value') return true;
  return kind === 'name' || kind === 'key'
    ? label.toLowerCase().startsWith(typed.toLowerCase())
    : label.startsWith(typed);
}
