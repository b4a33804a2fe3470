// The first pass: what is a secret because of where it stands. Each file is read by the rules that suit its role.
import { allReferences, isKustomizationFile } from '../../analysis/index.ts';
import { memoize, nearest } from '../../base/index.ts';
import { baseName, joinPath, workspacePath } from '../../go/index.ts';
import type { Workspace } from '../../model/index.ts';
import type { SecretCandidate } from './candidates.ts';
import { excerptOf, offsetsOf, slice, unwrapped, type Excerpt } from './excerpt.ts';
import { dataTestFor, isRunByChart, withoutActions } from './in-charts.ts';
import { generatorItems, literalsAmong, operationValuesIn } from './in-damaged.ts';
import { candidatesByName, candidatesByShape, candidatesInComments, candidatesInEnv } from './in-text.ts';
import { candidatesInYaml, FOR_GENERATOR, mayHoldSecrets, YamlContext } from './in-yaml.ts';
import { childOf, documentsIn, readByLine } from './outline.ts';
import type { TextPlace } from './texts.ts';

export interface PlacedText extends TextPlace {
  text: string;
}

const ENV_FILE =
  /(?:^|\.)env(?:rc)?(?:[._-][\w.-]*)?~?$(?<!\.(?:go|js|ts|py|md))|^(?:secrets?|credentials)\.(?:properties|ini|conf|cfg|toml)$/i;
const KEY_FILE =
  /^id_(?:[rd]sa|ecdsa|ed25519)\w*$|\.(?:key|p12|pfx|jks|keystore|keytab|kdbx|tfstate|tfstate\.backup)$|^\.?(?:netrc|pgpass|htpasswd|git-credentials|credentials)$|(?:^|[-_.])(?:password|passwd|token|secret|api[-_]?key)s?(?:\.txt)?$/i;
const MANIFEST_FILE = /\.(?:ya?ml|json)$/i;

export const documentsOf = memoize(({ text }: PlacedText) => documentsIn(excerptOf(text)));

export class SecretFinder {
  readonly #context = new YamlContext();
  /** For each path, the fields that name it, such as `secretGenerator.envs`. */
  readonly #namedBy = new Map<string, Set<string>>();
  /** Files that a secret generator probably means, but cannot read because of a mistake. */
  readonly #meant = new Map<string, 'env' | 'whole' | 'either'>();
  readonly #secretPatches = new Set<string>();
  readonly #paths: ReadonlySet<string>;

  constructor(workspaces: readonly Workspace[], texts: readonly PlacedText[]) {
    const files = texts.filter(({ kind }) => kind === 'file');
    const paths = (this.#paths = new Set(files.map(({ name }) => cleanPath(name))));
    const name = (path: string, field: string) =>
      this.#namedBy.set(path, (this.#namedBy.get(path) ?? new Set<string>()).add(field));
    for (const { path, field } of workspaces.flatMap(allReferences)) if (path !== undefined) name(path, field);
    for (const file of files) {
      if (/secret|target/i.test(file.text))
        for (const document of documentsOf(file)) this.#context.read(file.name, document);
    }
    for (const { name: file, text } of files.filter((each) => isKustomizationFile(each.name))) {
      for (const item of generatorItems(excerptOf(text))) {
        this.#meant.set(besideFile(file, unwrapped(item).text.replace(/^[^=]*=/, '')), 'either');
      }
    }
    for (const { file, path, isEnv } of this.#context.sources) {
      const named = besideFile(file, path);
      if (paths.has(named)) name(named, isEnv ? 'secretGenerator.envs' : 'secretGenerator.files');
      else for (const meant of withSimilarName(named, paths)) this.#meant.set(meant, isEnv ? 'env' : 'whole');
    }
    for (const { file, path, target } of this.#context.patches) {
      if (!this.#context.maySelectSecret(target)) continue;
      const named = besideFile(file, path);
      for (const each of paths.has(named) ? [named] : withSimilarName(named, paths)) this.#secretPatches.add(each);
    }
  }

  isTemplate({ kind, name, text }: PlacedText): boolean {
    return kind === 'file' && isRunByChart(cleanPath(name), text, (path) => this.#paths.has(path));
  }

  candidatesIn(placed: PlacedText): SecretCandidate[] {
    if (!this.isTemplate(placed)) return this.#inPlainText(placed);
    const isData = dataTestFor(placed.text);
    const found = this.#inPlainText({ ...placed, text: withoutActions(placed.text) });
    return [...found, ...candidatesByShape(excerptOf(placed.text))].filter(({ value }) => {
      const [start, end] = offsetsOf(value);
      return isData({ start, end });
    });
  }

  #inPlainText(placed: PlacedText): SecretCandidate[] {
    const whole = excerptOf(placed.text);
    if (placed.kind === 'path') return [...candidatesByShape(whole), ...candidatesByName(whole)];
    const path = placed.kind === 'file' ? cleanPath(placed.name) : '';
    const ofPlainFile = this.#byRole(whole, path);
    const byRole = ofPlainFile ?? this.#inYaml(placed, path);
    const literals = isKustomizationFile(path) ? literalsAmong(generatorItems(whole), byRole) : [];
    // In `files: [password=pass.txt]`, the value is a path.
    const suspected = [...literals, ...operationValuesIn(whole), ...candidatesByName(whole)].filter(
      ({ value }) => !this.#paths.has(besideFile(path, unwrapped(value).text)),
    );
    return [
      ...byRole,
      ...candidatesByShape(whole),
      ...suspected,
      ...candidatesInComments(whole, byRole, ofPlainFile !== undefined),
    ];
  }

  /** Undefined for a file that is neither an env file nor secret as a whole. */
  #byRole(file: Excerpt, path: string): SecretCandidate[] | undefined {
    if (path === '' || isKustomizationFile(path)) return undefined;
    const fields = [...(this.#namedBy.get(path) ?? [])];
    const isNamedBy = (pattern: RegExp) => fields.some((field) => pattern.test(field));
    const asWhole = (what: string, isSuspected: boolean) => [{ key: baseName(path), value: file, what, isSuspected }];
    if (isNamedBy(/^secretGenerator\.env/i)) return candidatesInEnv(file, FOR_GENERATOR, false);
    // A file that is also a resource or a patch must stay one.
    if (isNamedBy(/^(?!\w+Generator\.)/) && MANIFEST_FILE.test(path)) return undefined;
    if (isNamedBy(/^secretGenerator\.files/i)) {
      return isNamedBy(/\.env/)
        ? candidatesInEnv(file, FOR_GENERATOR, false)
        : asWhole(`The whole file${FOR_GENERATOR}`, false);
    }
    const meant = fields.length === 0 ? this.#meant.get(path) : undefined;
    const isEnv = meant === 'env' || (meant === 'either' && /^[\w.-]+=[^=]/m.test(file.text));
    if (meant && !isEnv) return asWhole('The whole file, which a secret generator probably means', true);
    if (isEnv || (ENV_FILE.test(baseName(path)) && !MANIFEST_FILE.test(path) && !isNamedBy(/^configMap/i))) {
      return candidatesInEnv(file, ', in an env file that no generator reads', true);
    }
    const isKeyFile = KEY_FILE.test(baseName(path)) && unwrapped(file).text !== '';
    return isKeyFile ? asWhole('The whole file, because of its name', true) : undefined;
  }

  #inYaml(placed: PlacedText, path: string): SecretCandidate[] {
    const { text } = placed;
    // If nothing lists a patch, only its file name can tell.
    const isPatch =
      this.#secretPatches.has(path) ||
      (/secret[^/]*$/i.test(path) && !this.#namedBy.has(path) && !/^kind:/m.test(text));
    if (!isPatch && !mayHoldSecrets(text) && !/^["' ]*data\b/m.test(text)) return [];
    // A stray `---` cuts the values of a Secret off from its kind.
    const hasSecret = /^kind: *Secret\b/m.test(text);
    const found = documentsOf(placed).flatMap((document) =>
      candidatesInYaml(document, this.#context, isPatch || (hasSecret && !childOf(document, 'kind'))),
    );
    return [...found, ...this.#commentedOut(text, isPatch)];
  }

  /** Reads the file again as if no line were commented out. The offsets stay the same. */
  #commentedOut(text: string, isPatch: boolean): SecretCandidate[] {
    const isCode = /^[ \t]*#+[ \t]*(?:- +)?["']?[\w./-]+["']?(?:=|:(?: +(?:\S+|".*"|'.*'))?(?: +#.*)?[ \t\r]*$)/;
    if (!text.includes('#')) return [];
    // Whether a space belongs to the `#` or to the indentation is not known, so both are tried.
    return [0, 1].flatMap((spaces) => {
      const commented = new Set<number>();
      const marker = new RegExp(`^([ \\t]*)(#+ {0,${spaces}})`);
      const restored = text.replace(/^[ \t]*#.*/gm, (line, offset: number) => {
        if (!isCode.test(line)) return line;
        commented.add(offset);
        // The marker becomes blank lines in front, which keeps both the offsets and the columns right.
        return line.replace(marker, (_, indent: string, { length }: string) => '\n'.repeat(length) + indent);
      });
      if (commented.size === 0) return [];
      const starts = [0, ...[...restored.matchAll(/^[# ]*---/gm)].map(({ index }) => index)];
      return starts
        .map((start, index) => readByLine(slice(excerptOf(restored), start, starts[index + 1])))
        .flatMap((document) => candidatesInYaml(document, this.#context, isPatch))
        .filter(({ value }) => commented.has(text.lastIndexOf('\n', offsetsOf(value)[0]) + 1));
    });
  }
}

const cleanPath = (path: string): string => workspacePath(joinPath(`/${path}`));

const besideFile = (file: string, path: string): string =>
  cleanPath(path.startsWith('/') ? path : `${file}/../${path}`);

/** The same name in another folder, or a similar name in any folder. */
function withSimilarName(path: string, paths: ReadonlySet<string>): string[] {
  const names = [...paths].map(baseName);
  const [name] = names.includes(baseName(path)) ? [baseName(path)] : nearest(baseName(path), names);
  return [...paths].filter((each) => baseName(each) === name);
}
