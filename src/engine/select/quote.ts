const ESCAPES = new Map(Array.from('\x07\b\f\n\r\t\v"\\', (char, index) => [char, `\\${'abfnrtv"\\'[index]}`]));

/** Go's `%q`. */
export function quote(text: string): string {
  const escaped = text.replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, (char) => {
    const code = char.codePointAt(0) ?? 0;
    const [prefix, digits] = code < 0x80 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
    return ESCAPES.get(char) ?? `\\${prefix}${code.toString(16).padStart(digits, '0')}`;
  });
  return `"${escaped}"`;
}
