import { baseName, isInOrBelow, joinPath, pathIn } from '../../../go/index.ts';
import { START_FOLDER, type BuildCommand, type ScriptDisk } from './disk.ts';
import { echo, printf, UNKNOWN } from './words.ts';

/** Notes what a command does to the files, and returns what it prints. */
export function outputOf([program = '', ...args]: string[], input: string, disk: ScriptDisk): string {
  const paths = args.filter((arg) => !arg.startsWith('-'));
  const [first = '.'] = paths;
  const name = baseName(program).toLowerCase();
  if (name === 'echo') return echo(args);
  if (name === 'printf') return printf(args);
  if (name === 'mktemp') return START_FOLDER;
  if (name === 'pwd') return disk.cwd;
  if (name === 'dirname') return joinPath(first, '..');
  if (name === 'basename') return baseName(first);
  if (/^(?:cat|bat|type|more|less|gc|get-content)$/.test(name)) {
    if (paths.length === 0) return input;
    disk.shown = paths.map((path) => disk.resolve(path));
    return paths.map((path) => disk.read(path)).join('');
  }

  const [command, build] = [[name, ...args].join(' '), buildIn([name, ...args])];
  if (build) disk.builds.push({ ...build, dir: disk.resolve(build.dir) });
  if (/^(?:kustomize (?:edit|create|init)|sed -i|yq .*-i|git clone|ln )/.test(command)) disk.skipped.add(command);
  if (/^(?:popd|cd -$)/.test(command)) disk.cwd = disk.earlierFolders.pop() ?? disk.cwd;
  else if (/^(?:cd|pushd|set-location)$/.test(name)) disk.enter(first);
  for (const [at, path] of paths.entries()) {
    const isSource = (name === 'cp' || name === 'mv') && at < paths.length - 1;
    if (name === 'tee') disk.write(path, input, args.includes('-a'));
    if (name === 'touch') disk.write(path, '', true);
    if (name === 'mkdir') disk.folders.add(disk.resolve(path));
    if (isSource) copy(path, paths.at(-1) ?? '.', disk);
    // After a build, `rm` is only tidying up.
    const isRemoved = name === 'rm' ? disk.builds.length === 0 : isSource && name === 'mv';
    if (isRemoved) for (const [each] of disk.under(path)) disk.files.delete(each);
    if (/^(?:diff|cmp)$/.test(name) && disk.read(path) !== UNKNOWN) disk.roles.set(disk.resolve(path), 'expected');
  }
  if (name === 'tee') return input;
  return /^(?::|true|set|local|export|touch|mkdir|cd|pushd|popd|set-location|cp|mv|rm)$/.test(name) ? '' : UNKNOWN;
}

const FLAGS_WITH_VALUE =
  /^(?:-[on]|--(?:output|load[-_]restrictor|reorder|helm-(?:command|kube-version|api-versions)|namespace|context))$/;

/** Reads `kustomize build`, `kubectl kustomize`, `kubectl apply -k` and `flux build kustomization`. */
export function buildIn([program = '', ...args]: string[]): BuildCommand | undefined {
  if (baseName(program) === 'flux') return fluxBuildIn(args);
  const isUnrestricted = /load[-_]restrictor[ =](?:LoadRestrictions)?none/i.test(args.join(' '));
  const enablesHelm = args.some((arg) => /^--enable-helm(?:=true)?$/.test(arg));
  const [verb, dir = '.'] = args.filter(
    (arg, at) => !arg.startsWith('-') && !FLAGS_WITH_VALUE.test(args[at - 1] ?? ''),
  );
  if (verb === 'kustomize' || (verb === 'build' && /kustomize/i.test(program)))
    return { dir, isUnrestricted, enablesHelm };
  const flag = /^(?:kubectl|oc|k)\b/.test(program) ? args.indexOf('-k') : -1;
  return flag < 0 ? undefined : { dir: args[flag + 1] ?? '.', isUnrestricted, enablesHelm };
}

function fluxBuildIn(args: string[]): BuildCommand | undefined {
  const [verb, noun = '', name, ...flags] = args.flatMap((arg) => /^(--[\w-]+)=(.*)$/.exec(arg)?.slice(1) ?? arg);
  const [dir, file] = ['--path', '--kustomization-file'].map((flag) => flags.find((_, at) => flags[at - 1] === flag));
  if (verb !== 'build' || !/^(?:ks|kustomization)$/.test(noun) || !name || !dir || !file) return undefined;
  return { dir, isUnrestricted: false, enablesHelm: false, flux: { file: pathIn(file), name } };
}

function copy(source: string, target: string, disk: ScriptDisk): void {
  const [from, to] = [disk.resolve(source), disk.resolve(target)];
  const isFolder =
    !disk.files.has(to) && (disk.under(to).length > 0 || [...disk.folders].some((each) => isInOrBelow(each, to)));
  const destination = isFolder || target.endsWith('/') ? joinPath(to, baseName(source)) : to;
  for (const [path, text] of disk.under(from)) disk.write(destination + path.slice(from.length), text);
}
