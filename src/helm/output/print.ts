import { decode, skipSpaceBack } from '../data/bytes.ts';
import type { Document } from './documents.ts';

export interface PlacedDocument extends Document {
  /** Where its text starts in the output. */
  readonly offset: number;
}

/** Helm's standard output. It trims the end of the manifests, and then adds the hooks. */
export function printDocuments(documents: readonly Document[]): { text: string; placed: PlacedDocument[] } {
  const hookCount = documents.filter(({ role }) => role === 'hook' || role === 'test').length;
  const lastManifest = documents.length - hookCount - 1;
  let text = lastManifest < 0 ? '\n' : '';
  const placed = documents.map((document, at) => {
    const { file, start } = document;
    const end = at === lastManifest ? skipSpaceBack(file.text, start, document.end) : document.end;
    text += `---\n# Source: ${decode(file.name)}\n`;
    const offset = text.length;
    text += `${decode(file.text.slice(start, end))}\n`;
    return { ...document, end, offset };
  });
  return { text, placed };
}
