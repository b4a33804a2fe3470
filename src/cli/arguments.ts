import { parseArgs } from 'node:util';
import {
  flagsOf,
  HELM_VERSIONS,
  helmFor,
  INFERRED_RELEASES,
  isHelmVersion,
  isRelease,
  matchVersion,
  NEWEST_RELEASE,
  parseRepoSpec,
  RECORDED_RELEASES,
  type AbsentField,
  type FluxReference,
  type HelmVersion,
  type LoadRestrictor,
  type Release,
} from '../model/index.ts';

export const DEFAULT_PORT = 4180;

export const HELP = `Usage:
  kustomize-playground [DIR]               Serve the playground on this machine, with DIR loaded
  kustomize-playground build [DIR]         Print what kustomize build prints
  kustomize-playground explain [DIR]       Say why the build fails or is not as expected, and warn of likely mistakes
  kustomize-playground check [PATH...]     Run every build of the repository, and list what is wrong
  kustomize-playground diff [REV[..REV]]   Show what a change in git does to every build, and the lines that cause it
  kustomize-playground link [DIR]          Print a share link
  kustomize-playground course check [DIR]  Prove each lesson of the course in DIR
  kustomize-playground course link [DIR]   Print one link that opens the course

Options:
  --release VERSION        Recorded: ${RECORDED_RELEASES.join(', ')} (default: ${NEWEST_RELEASE})
                           Or inferred from upstream's source: any other tag from 5.0.0 to ${NEWEST_RELEASE}
  --load-restrictor NAME   LoadRestrictionsRootOnly (default) or LoadRestrictionsNone
  --enable-helm            Render helmCharts. No helm program is needed
  --helm-version VERSION   With --enable-helm: ${HELM_VERSIONS.join(' or ')} (default: the newest that the release can run)
  --flux FILE:NAME         Build as the Flux Kustomization NAME in FILE does. DIR is then its spec.path by default
  --fetch                  build, explain, check, diff: get remote bases, files and charts
  --port NUMBER            The port to serve on (default: the first free one from ${DEFAULT_PORT})
  --write                  serve: let the page save its edits to DIR, after it has shown them
  -o, --output PATH        build: write to a file, or to a file for each resource if PATH is a folder
  --expect FILE            explain, link, serve: YAML with the parts of the output that you expect; - reads stdin
  --exact                  With --expect: FILE is the whole output, so anything else is unwanted
  --absent KIND/NAME       explain, link, serve: a resource that should not be in the output. For a field, add
                           its path: Deployment/web/spec.replicas. It can be given several times
  --json                   explain: print JSON
  --apply NUMBER           explain: make the fix with this number in your files
  --format NAME            check: text (default), json, sarif or github. diff: text, markdown or json
  --exit-code              diff: status 0 for no change, 1 for a change, 2 for trouble
  --strict                 check: a warning also gives status 1
  --ignore CODE            check: leave out the findings with this code. It can be given several times
  --fix                    check: update deprecated fields, where the output of every build stays identical
  --url URL                link: the address of the site (default: http://127.0.0.1:${DEFAULT_PORT}/)
  --replace-secrets        link, explain, diff: replace or mask secret values (the default)
  --no-replace-secrets     link, explain, diff: leave secret values as they are
  -h, --help               Print this text
  --version                Print the version`;

export interface Options {
  /** As the user wrote it, if they did. */
  dir: string | undefined;
  /** All that follows the name of the command. */
  paths: string[];
  release: Release;
  loadRestrictor: LoadRestrictor;
  /** Undefined if Helm is off. */
  helm: HelmVersion | undefined;
  flux: FluxReference | undefined;
  fetches: boolean;
  port: number | undefined;
  /** Whether the served page may save to disk. */
  writes: boolean;
  output: string | undefined;
  /** The path of the expected output. */
  expect: string | undefined;
  isExact: boolean;
  absent: AbsentField[];
  json: boolean;
  /** The number of the fix to make in the files. */
  apply: number | undefined;
  /** One of the command's `FORMATS`. */
  format: string;
  hasExitCode: boolean;
  isStrict: boolean;
  ignore: string[];
  fix: boolean;
  url: string;
  replacesSecrets: boolean;
}

type Command = (typeof COMMANDS)[number];

const FLAGS = {
  release: { type: 'string' },
  'load-restrictor': { type: 'string' },
  'enable-helm': { type: 'boolean' },
  'helm-version': { type: 'string' },
  flux: { type: 'string' },
  fetch: { type: 'boolean' },
  port: { type: 'string' },
  write: { type: 'boolean' },
  output: { type: 'string', short: 'o' },
  expect: { type: 'string', multiple: true },
  exact: { type: 'boolean' },
  absent: { type: 'string', multiple: true },
  json: { type: 'boolean' },
  apply: { type: 'string' },
  format: { type: 'string' },
  'exit-code': { type: 'boolean' },
  strict: { type: 'boolean' },
  ignore: { type: 'string', multiple: true },
  fix: { type: 'boolean' },
  url: { type: 'string' },
  'replace-secrets': { type: 'boolean' },
  'no-replace-secrets': { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
} as const;

const COMMANDS_OF_FLAG = {
  // A lesson names its own.
  release: ['serve', 'build', 'explain', 'check', 'diff', 'link', 'help', 'version'],
  'load-restrictor': ['serve', 'build', 'explain', 'check', 'diff', 'link', 'help', 'version'],
  'enable-helm': ['serve', 'build', 'explain', 'check', 'diff', 'link', 'help', 'version'],
  'helm-version': ['serve', 'build', 'explain', 'check', 'diff', 'link', 'help', 'version'],
  flux: ['serve', 'build', 'explain', 'link'],
  fetch: ['build', 'explain', 'check', 'diff'],
  port: ['serve'],
  write: ['serve'],
  output: ['build'],
  expect: ['explain', 'link', 'serve'],
  exact: ['explain', 'link', 'serve'],
  absent: ['explain', 'link', 'serve'],
  json: ['explain'],
  apply: ['explain'],
  format: ['check', 'diff'],
  'exit-code': ['diff'],
  strict: ['check'],
  ignore: ['check'],
  fix: ['check'],
  url: ['link', 'course link'],
  'replace-secrets': ['link', 'course link', 'explain', 'diff'],
  'no-replace-secrets': ['link', 'course link', 'explain', 'diff'],
};

const COMMANDS = [
  'serve',
  'build',
  'explain',
  'check',
  'diff',
  'link',
  'course check',
  'course link',
  'help',
  'version',
] as const;

const FORMATS: Partial<Record<Command, string[]>> = {
  check: ['text', 'json', 'sarif', 'github'],
  diff: ['text', 'markdown', 'json'],
};

const RESTRICTORS = new Map<string, LoadRestrictor>([
  ['LoadRestrictionsRootOnly', 'rootOnly'],
  ['LoadRestrictionsNone', 'none'],
  ['rootOnly', 'rootOnly'],
  ['none', 'none'],
]);

export function readArguments(args: string[]): { command: Command; options: Options } {
  // Node's own message for an unknown option advises making it the folder.
  for (const token of parseArgs({ args, options: FLAGS, strict: false, tokens: true }).tokens) {
    if (token.kind === 'option' && !Object.hasOwn(FLAGS, token.name)) {
      throw new Error(`${token.rawName} is not an option. See --help.`);
    }
  }
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const named = COMMANDS.find((name) => name.split(' ').every((word, at) => word === positionals[at]));
  if (!named && positionals[0] === 'course' && positionals.length > 1)
    throw new Error('Give "course check" or "course link", and then the folder. See --help.');
  const command = named ?? 'serve';
  const paths = positionals.slice(named?.split(' ').length ?? 0);
  const [dir] = paths;
  if (paths.length > 1 && command !== 'check' && command !== 'diff') {
    throw new Error(named ? `${named} takes one folder.` : `"${dir}" is not a command. See --help.`);
  }
  for (const [flag, owners] of Object.entries(COMMANDS_OF_FLAG)) {
    if (!owners.includes(command) && flag in values)
      throw new Error(`--${flag} is not an option of this command. See --help.`);
  }
  if (values['replace-secrets'] && values['no-replace-secrets']) {
    throw new Error('Give only one of --replace-secrets and --no-replace-secrets.');
  }
  if (values['helm-version'] !== undefined && !values['enable-helm'])
    throw new Error('--helm-version needs --enable-helm.');
  if (values.flux !== undefined && (values['enable-helm'] || values['load-restrictor']))
    throw new Error('Flux has no Helm and no load restrictor, so --flux takes neither option.');
  if (values.json && values.apply !== undefined) throw new Error('Give only one of --json and --apply.');
  const [expect, ...moreExpected] = values.expect ?? [];
  if (moreExpected.length > 0)
    throw new Error('Give --expect once. Its file can hold several resources, with --- between them.');
  if (values.exact && expect === undefined) throw new Error('--exact needs --expect FILE.');
  if (command === 'serve' && (dir ?? values.flux) === undefined && (expect !== undefined || values.absent))
    throw new Error('--expect and --absent need a folder to build.');
  if (values.write && (dir ?? values.flux) === undefined) throw new Error('--write needs a folder to serve.');
  if (dir !== undefined && command !== 'diff' && parseRepoSpec(dir)) {
    throw new Error(`${dir} is a remote repository, and this command takes a folder. Clone it first.`);
  }
  const release = readRelease(values.release ?? NEWEST_RELEASE);
  return {
    command: values.help ? 'help' : values.version ? 'version' : command,
    options: {
      dir,
      paths,
      release,
      helm: values['enable-helm'] ? readHelm(values['helm-version'] ?? helmFor(flagsOf(release))) : undefined,
      loadRestrictor: readRestrictor(values['load-restrictor'] ?? 'rootOnly'),
      flux: values.flux === undefined ? undefined : readFlux(values.flux),
      fetches: values.fetch ?? false,
      port: values.port === undefined ? undefined : readPort(values.port),
      writes: values.write ?? false,
      output: values.output,
      expect,
      isExact: values.exact ?? false,
      absent: values.absent?.map(readAbsent) ?? [],
      json: values.json ?? false,
      apply: values.apply === undefined ? undefined : readFixNumber(values.apply),
      format: values.format === undefined ? 'text' : readFormat(values.format, FORMATS[command] ?? []),
      hasExitCode: values['exit-code'] ?? false,
      isStrict: values.strict ?? false,
      ignore: values.ignore?.flatMap((codes) => codes.split(',')) ?? [],
      fix: values.fix ?? false,
      url: readSite(values.url ?? `http://127.0.0.1:${DEFAULT_PORT}/`),
      replacesSecrets: !values['no-replace-secrets'],
    },
  };
}

function readAbsent(written: string): AbsentField {
  const [, kind, name, path] = /^([A-Za-z]\w*)\/([^/]+?)(?:\/\.?(.+))?$/.exec(written) ?? [];
  if (kind && name) return { kind, name, ...(path && { path }) };
  throw new Error(
    `--absent takes KIND/NAME or KIND/NAME/PATH, such as Deployment/web/spec.replicas, not "${written}".`,
  );
}

function readFormat(written: string, formats: string[]): string {
  if (formats.includes(written)) return written;
  throw new Error(`--format takes one of ${formats.join(', ')}, not "${written}".`);
}

function readRelease(written: string): Release {
  const name = written.replace(/^v/, '');
  if (isRelease(name)) return name;
  const nearest = matchVersion(written)?.release;
  throw new Error(
    `--release takes one of ${RECORDED_RELEASES.join(', ')}, or of the inferred ${INFERRED_RELEASES.join(', ')}, ` +
      `not "${written}".${nearest ? ` The nearest is ${nearest}.` : ''}`,
  );
}

function readHelm(written: string): HelmVersion {
  const name = written.replace(/^v/, '');
  if (!isHelmVersion(name)) throw new Error(`--helm-version takes ${HELM_VERSIONS.join(' or ')}, not "${written}".`);
  return name;
}

function readFlux(written: string): FluxReference {
  const [, file, name] = /^(.+):([^:/\\]+)$/.exec(written) ?? [];
  if (file && name) return { file, name };
  throw new Error(`--flux takes FILE:NAME, such as clusters/prod/apps.yaml:apps, not "${written}".`);
}

function readRestrictor(name: string): LoadRestrictor {
  const restrictor = RESTRICTORS.get(name);
  if (restrictor) return restrictor;
  throw new Error(`--load-restrictor takes LoadRestrictionsRootOnly or LoadRestrictionsNone, not "${name}".`);
}

function readPort(written: string): number {
  if (/^\d+$/.test(written) && Number(written) <= 65_535) return Number(written);
  throw new Error(`--port takes a number from 0 to 65535, not "${written}".`);
}

function readFixNumber(written: string): number {
  if (/^[1-9]\d*$/.test(written)) return Number(written);
  throw new Error(`--apply takes the number of a fix that explain prints, not "${written}".`);
}

function readSite(written: string): string {
  if (!/^https?:\/\//i.test(written) || !URL.canParse(written)) {
    throw new Error(`--url takes an address that starts with http:// or https://, not "${written}".`);
  }
  return Object.assign(new URL(written), { hash: '' }).href;
}
