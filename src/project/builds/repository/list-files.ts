import ignore, { type Ignore } from 'ignore';
import { FOLDER, type FileSource } from '../../../engine/index.ts';
import { joinPath } from '../../../go/index.ts';
import { sourceOf } from '../../../yaml/index.ts';

/** The rules of one `.gitignore`, and where the paths below its folder start. */
interface Rules {
  readonly patterns: Ignore;
  readonly start: number;
}

/**
 * The files below `root` that git would not ignore, as paths from there. It reads only the `.gitignore` files. Like
 * git, it follows no symbolic link to a folder.
 */
export function listFiles(tree: FileSource, root: string): string[] {
  const files: string[] = [];
  const visit = (prefix: string, names: readonly string[], outer: readonly Rules[]): void => {
    const folder = joinPath(root, prefix);
    const own = names.includes('.gitignore') ? tree.at(joinPath(folder, '.gitignore')) : undefined;
    const rules = own === undefined || own === FOLDER ? outer : [rulesOf(sourceOf('', own).text, prefix), ...outer];
    for (const name of names) {
      if (name === '.git') continue;
      const absolute = joinPath(folder, name);
      const inner = tree.list(absolute);
      const path = inner ? `${prefix}${name}/` : prefix + name;
      if (isIgnored(path, rules)) continue;
      if (!inner) files.push(path);
      else if (tree.resolve(absolute) === joinPath(tree.resolve(folder), name)) visit(path, inner, rules);
    }
  };
  visit('', tree.list(root) ?? [], []);
  return files;
}

function rulesOf(text: string, prefix: string): Rules {
  return { patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text), start: prefix.length };
}

/** The innermost file that says anything about the path decides. */
function isIgnored(path: string, rules: readonly Rules[]): boolean {
  for (const { patterns, start } of rules) {
    const { ignored, unignored } = patterns.test(path.slice(start));
    if (ignored || unignored) return ignored;
  }
  return false;
}
