// Notes that are about the repository, and not about one build.
import { isKustomizationFile } from '../../../analysis/index.ts';
import { folderName, quoted, type Place, type Range } from '../../../base/index.ts';
import { ancestorsOf, baseName, folderOf, isInOrBelow, ROOT } from '../../../go/index.ts';
import type { Repository } from '../repository/repository.ts';
import type { CheckFinding } from './report.ts';

/** A repository also holds code, and the settings of other tools. So only these can count as unused. */
const INPUT_NAME = /^(?:[^.].*\.(?:ya?ml|json|properties)|.*\.env)$/;
const MANIFEST = /^(?:"?apiVersion"?\s*:|\s*"apiVersion"\s*:|- +(?:op|path):)/m;

/** The kustomizations that no build takes in, and the manifests and env files in or below a folder that one does. */
export function unusedFiles(repository: Repository, paths: readonly string[]): CheckFinding[] {
  const { builds, files } = repository.found;
  const named = builds.flatMap((build) => [
    ...repository.inputsOf(build).paths,
    ...build.argoOptions.map(({ place }) => place.file),
  ]);
  const used = new Set([...named, ...[...new Set(named)].map((path) => repository.realPath(path))]);
  const owners = new Set(files.filter(isKustomizationFile).map(folderOf));
  const charts = new Set(files.filter((path) => baseName(path) === 'Chart.yaml').map(folderOf));
  return files.flatMap((file) => {
    if (used.has(file) || !paths.some((path) => isInOrBelow(file, path)) || repository.isFetched(file)) return [];
    const folders = [...ancestorsOf(file), ROOT];
    const owner = folders.find((folder) => owners.has(folder));
    if (owner === undefined || folders.some((folder) => charts.has(folder))) return [];
    if (isKustomizationFile(file))
      return note('unused-file', `No build takes in ${folderName(owner)}`, startOf(file), {
        help: 'List the folder in a kustomization, or delete it.',
      });
    if (!used.has(owner) || !INPUT_NAME.test(baseName(file))) return [];
    if (/\.(?:ya?ml|json)$/.test(file) ? !MANIFEST.test(repository.textAt(file)) : owner !== folderOf(file)) return [];
    return note('unused-file', `No build uses ${quoted(file)}`, startOf(file), {
      help: `If a build needs it, list it in ${folderName(owner)}.`,
    });
  });
}

export function skippedFlux({ found }: Repository, paths: readonly string[]): CheckFinding[] {
  return found.skippedFlux
    .filter(({ file }) => paths.some((path) => isInOrBelow(file, path)))
    .map(({ name, source = '', reason, place }) => {
      const why =
        reason === 'other-source' ? `${quoted(source)} seems to be another repository` : 'its path has a variable';
      return note('flux-not-built', `The Flux Kustomization ${quoted(name)} is not checked: ${why}`, place);
    });
}

function note(code: string, title: string, place: Place, rest: { help?: string } = {}): CheckFinding {
  return { code, severity: 'note', title, details: [], ...rest, place: rangeAt(place), related: [], builds: [] };
}

export function startOf(file: string): Place {
  return { file, line: 1, column: 1 };
}

export function rangeAt(place: Place): Range {
  return { ...place, endLine: place.line, endColumn: place.column };
}
