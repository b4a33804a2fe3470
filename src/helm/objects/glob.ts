import { compilePattern } from '../../go/index.ts';
import { quoteMeta } from '../functions/patterns.ts';

/** The patterns of `.Files.Glob`: `*`, `**`, `?`, `[a-z]`, `[!a]` and `{a,b}`. A malformed one matches every path. */
export function compileGlob(glob: string): (path: string) => boolean {
  let depth = 0;
  const pattern = glob.replace(/\\[^]|\*\*|\[[^\]]+\]|[^]/gu, (token) => {
    if (token === '*' || token === '?') return token === '*' ? '[^/]*' : '[^/]';
    if (token === '**') return '.*';
    if (token.startsWith('[')) return token.replace(/^\[\^/, '[\\^').replace(/^\[!/, '[^');
    if (token === '{' || (depth > 0 && ',}'.includes(token))) {
      depth += token === '{' ? 1 : token === '}' ? -1 : 0;
      return token === '{' ? '(?:' : token === '}' ? ')' : '|';
    }
    return quoteMeta(token.replace(/^\\/, ''));
  });
  const compiled = compilePattern(`^(?:${pattern})$`);
  return (path) => !compiled.ok || compiled.test(path);
}
