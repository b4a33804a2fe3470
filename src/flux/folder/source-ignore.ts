// `.sourceignore` files. They look like `.gitignore`, but the last matching rule decides, even inside an ignored folder.
import { getOrCreate } from '../../base/index.ts';
import { FOLDER, type FileSource } from '../../engine/index.ts';
import { compileGlob, joinPath, matchesGlob } from '../../go/index.ts';
import { sourceOf, type Source } from '../../yaml/index.ts';

interface Rule {
  readonly ignores: boolean;
  /** `names` lead from the rule's folder to a file or folder. */
  matches(names: readonly string[], isFolder: boolean): boolean;
}

const BUILT_IN = [
  '.git/ .gitignore .gitmodules .gitattributes',
  '*.jpg *.jpeg *.gif *.png *.wmv *.flv *.tar.gz *.zip',
  '.github/ .circleci/ .travis.yml .gitlab-ci.yml appveyor.yml .drone.yml cloudbuild.yaml',
  'codeship-services.yml codeship-steps.yml .goreleaser.yml .sops.yaml .flux.yaml',
].flatMap((line) => line.split(' ').map(readRule));

/** The rules in and below the folder that Flux builds. Each file is read when a path below it is asked about. */
export class SourceIgnore {
  readonly #tree: FileSource;
  readonly #root: string;
  readonly #rules = new Map<string, readonly Rule[]>();

  constructor(tree: FileSource, root: string) {
    [this.#tree, this.#root] = [tree, root];
  }

  /** `path` is absolute. */
  ignores(path: string, isFolder: boolean): boolean {
    const prefix = this.#root.replace(/\/?$/, '/');
    if (!path.startsWith(prefix)) return false;
    const names = path.slice(prefix.length).split('/');
    for (let depth = names.length - 1; depth >= 0; depth--) {
      const rules = this.rulesIn(joinPath(this.#root, ...names.slice(0, depth)));
      const rule = rules.findLast((each) => each.matches(names.slice(depth), isFolder));
      if (rule) return rule.ignores;
    }
    return BUILT_IN.some((rule) => rule.matches(names, isFolder));
  }

  /** Of those that were read so far. */
  foldersWithRules(): string[] {
    return [...this.#rules].flatMap(([folder, rules]) => (rules.length > 0 ? folder : []));
  }

  rulesIn(folder: string): readonly Rule[] {
    return getOrCreate(this.#rules, folder, () => {
      const path = joinPath(folder, '.sourceignore');
      const entry = this.#tree.at(path);
      return entry === undefined || entry === FOLDER ? [] : rulesOf(sourceOf(path, entry));
    });
  }
}

/** Flux takes a byte order mark for a part of the first line. */
function rulesOf({ text, encoding }: Source): Rule[] {
  return `${encoding ? '\ufeff' : ''}${text}`
    .split(/\r?\n/)
    .filter((line) => !line.startsWith('#') && line.trim() !== '')
    .map(readRule);
}

function readRule(line: string): Rule {
  const ignores = !line.startsWith('!');
  const written = line.slice(ignores ? 0 : 1);
  const trimmed = written.endsWith('\\ ') ? written : written.trimEnd();
  const needsFolder = trimmed.endsWith('/');
  const parts = (needsFolder ? trimmed.slice(0, -1) : trimmed).split('/');
  // A pattern without a slash holds at any depth.
  const steps = (parts.length === 1 ? ['**', parts[0]!.replace(/\*+/g, '*')] : parts).filter(Boolean).map(readStep);
  return {
    ignores,
    matches(names, isFolder) {
      const count = namesMatched(steps, names);
      return count > 0 && (isFolder || !needsFolder || count < names.length);
    },
  };
}

type Step = '**' | ((name: string) => boolean);

function readStep(part: string): Step {
  if (part === '**') return part;
  const glob = part.includes('**') ? undefined : compileGlob(part);
  return (name) => glob !== undefined && matchesGlob(glob, name);
}

/** How many names the steps take, or 0. After `**` the first name that fits is taken, and no other is tried. */
function namesMatched(steps: readonly Step[], names: readonly string[]): number {
  let count = 0;
  for (const [index, step] of steps.entries()) {
    if (step === '**') continue;
    const found = names.slice(count, steps[index - 1] === '**' ? undefined : count + 1).findIndex(step);
    if (found < 0) return 0;
    count += found + 1;
  }
  return count;
}
