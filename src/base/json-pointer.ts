// JSON pointers (RFC 6901), such as `/metadata/labels/app.kubernetes.io~1name`.

export function partsOfPointer(pointer: string): string[] {
  return pointer.split('/').slice(1).map(unescapePointerPart);
}

export function formatPointer(path: readonly (string | number)[]): string {
  return path.map((key) => `/${escapePointerPart(String(key))}`).join('');
}

export function escapePointerPart(key: string): string {
  return key.replaceAll('~', '~0').replaceAll('/', '~1');
}

export function unescapePointerPart(part: string): string {
  return part.replaceAll('~1', '/').replaceAll('~0', '~');
}
