/** As a field spec under `configurations` writes it. */
export function asSpecPath(path: readonly (string | number)[]): string {
  return path.flatMap((key) => (typeof key === 'string' ? key.replaceAll('/', '\\/') : [])).join('/');
}
