// Helpers for messages, and for the user's own names in them.

/** Characters that look like nothing or like a plain space. */
export const INVISIBLE = /(?![ \t\r\n])[\p{Cc}\p{Cf}\p{Z}]/gu;

export const LONGEST_QUOTE = 100;

/** The user's text in backticks, on one line, with what is invisible spelled out. */
export function quoted(text: string): string {
  const line = text.slice(0, LONGEST_QUOTE).replace(/\s*\n\s*/g, ' ');
  const shown = line.replace(INVISIBLE, (character) => `<${codePoint(character)}>`).replaceAll('`', "'");
  return `\`${shown || '""'}${text.length > LONGEST_QUOTE ? '…' : ''}\``;
}

export function codePoint(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

export function folderName(dir: string): string {
  return dir === '.' || dir === '/' ? 'the root folder' : quoted(dir.replace(/^\//, ''));
}

/** Such as "a, b and 3 more". */
export function listed(items: readonly string[], most = 6): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length < 2 ? (shown[0] ?? 'none') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
