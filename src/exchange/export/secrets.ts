// Secret values, private keys and passwords, which should not leave in a link or an export unnoticed.
import { joinPath } from '../../engine/files/paths.ts';
import { getOrCreate } from '../../engine/memo.ts';
import type { FileContent, Workspace } from '../../engine/workspace.ts';
import { sourceOf } from '../../engine/yaml/text.ts';
import { allReferences, isKustomizationFile } from '../../insight/references/index.ts';
import { distinct, envSpots, rewrite, secretPatchPaths, shapeSpots, yamlSpots, type Spot } from './secret-spots.ts';

export interface FoundSecret {
  /** Missing for one in the expected output. */
  file?: string;
  line: number;
  /** Backticks mark the user's own names. It never holds the secret. */
  what: string;
}

export function findSecrets(workspace: Workspace): FoundSecret[] {
  return textsWithSecrets(workspace).flatMap(({ file, text, spots }) => {
    let [line, counted] = [1, 0];
    return spots.map(({ start, what }) => {
      line += text.slice(counted, start).split('\n').length - 1;
      counted = start;
      return { file, line, what };
    });
  });
}

/** A copy with stand-ins. Workspaces that share `standIns` get the same one for the same value. */
export function replaceSecrets(workspace: Workspace, standIns = new Map<string, string>()): Workspace {
  const standInFor = (value: string) => getOrCreate(standIns, value, () => `replaced-${standIns.size + 1}`);
  const files = new Map(Object.entries(workspace.files));
  const copy = { ...workspace };
  for (const { file, text, spots } of textsWithSecrets(workspace)) {
    if (file === undefined) copy.expectedOutput = rewrite(text, spots, standInFor);
    else files.set(file, rewrite(text, spots, standInFor));
  }
  // A remote is known by its URL, as the kustomization now writes it.
  copy.remotes &&= copy.remotes.map((each) => ({ ...each, url: rewrite(each.url, shapeSpots(each.url), standInFor) }));
  return { ...copy, files: Object.fromEntries(files) };
}

function textsWithSecrets(workspace: Workspace): { file?: string; text: string; spots: Spot[] }[] {
  const references = allReferences(workspace);
  const namedBy = (pattern: RegExp) =>
    new Set(references.filter(({ field }) => pattern.test(field)).map(({ path }) => path));
  const [whole, envs] = [namedBy(/^secretGenerator\.files/i), namedBy(/^secretGenerator\.env/i)];
  const settings = namedBy(/^configMapGenerator\.env/i);
  const texts = Object.entries(workspace.files).map(([file, content]) => ({ file, text: textOf(content) }));
  const patches = new Set(
    texts.flatMap(({ file, text }) =>
      isKustomizationFile(file) ? secretPatchPaths(text).map((path) => joinPath(file, '..', path)) : [],
    ),
  );
  const spotsIn = (text: string, file = ''): Spot[] => {
    if (whole.has(file) && text !== '') {
      return [
        {
          start: 0,
          end: text.length,
          what: 'The whole file, for a generated Secret',
          value: text,
          write: (standIn) => standIn,
        },
      ];
    }
    const generated = envs.has(file) ? 'Secret' : settings.has(file) ? 'ConfigMap' : undefined;
    const values = generated ? envSpots(text, generated) : yamlSpots(text, patches.has(file));
    return distinct([...values, ...shapeSpots(text)]);
  };
  return [...texts, { file: undefined, text: workspace.expectedOutput ?? '' }]
    .map(({ file, text }) => ({ file, text, spots: spotsIn(text, file) }))
    .filter(({ spots }) => spots.length > 0);
}

/** A file that is kept as bytes may still be YAML, as PowerShell writes it in UTF-16. */
function textOf(content: FileContent): string {
  return typeof content === 'string' ? content : sourceOf('', content).text;
}
