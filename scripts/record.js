// Records what a real kustomize does with a folder, as a case in test/cases.
import { isUtf8 } from 'node:buffer';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { findHelm, findRelease, runBuild } from './real-kustomize.js';

const USAGE = `Usage: npm run record -- FOLDER [SET/]NAME [OPTION...]

Builds FOLDER with a real kustomize, and saves its files and the result as test/cases/SET/NAME.json.
SET is "reports" unless given.

  --dir DIR           the folder to build, inside FOLDER (default "."); may be repeated
  --kustomize FILE    a kustomize or kubectl binary (default: kustomize on the PATH); repeat it for more releases
  --no-restrictor     build with --load-restrictor LoadRestrictionsNone
  --helm FILE         build with --enable-helm, and this helm binary
  --about TEXT        one sentence on what the case shows
  --source TEXT       where it comes from, such as the URL of a report`;

const OPTIONS = {
  dir: { type: 'string', multiple: true, default: ['.'] },
  kustomize: { type: 'string', multiple: true, default: ['kustomize'] },
  'no-restrictor': { type: 'boolean' },
  helm: { type: 'string' },
  about: { type: 'string' },
  source: { type: 'string', default: 'written for this project' },
};

// npm runs a script in the package's root; paths are meant from where the command was typed.
const typedIn = process.env.INIT_CWD ?? process.cwd();

function main() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (positionals.length !== 2) throw new Error(USAGE);
  const [folder, name] = positionals;
  if (!/^([\w-]+\/)?[\w-]+$/.test(name))
    throw new Error(`"${name}" is not a case name: use letters, digits and dashes.`);
  const located = (file) => (file.includes('/') ? path.resolve(typedIn, file) : file);
  const helmBinary = values.helm && located(values.helm);
  const releases = values.kustomize.map((file) => ({ ...findRelease(located(file)), helmBinary }));

  // The build runs on a copy, so that it sees only what the case will hold.
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'kustomize-case-')));
  try {
    const filter = (file) => path.basename(file) !== '.git';
    cpSync(path.resolve(typedIn, folder), root, { recursive: true, dereference: true, filter });
    const tree = readTree(root);
    const builds = values.dir.map((dir) => {
      const build = {
        dir,
        ...(values['no-restrictor'] && { loadRestrictor: 'none' }),
        ...(helmBinary && { helm: findHelm(helmBinary) }),
      };
      return { ...build, results: recordResults(releases, root, build) };
    });
    save(name.includes('/') ? name : `reports/${name}`, {
      source: values.source,
      about: values.about,
      ...tree,
      builds,
    });
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

function readTree(root) {
  const files = [];
  const folders = [];
  for (const entry of readdirSync(root, { recursive: true, encoding: 'utf8' }).sort()) {
    const [file, name] = [path.join(root, entry), entry.replaceAll(path.sep, '/')];
    if (statSync(file).isFile()) {
      const bytes = readFileSync(file);
      files.push([name, isUtf8(bytes) ? bytes.toString() : { base64: bytes.toString('base64') }]);
    } else if (readdirSync(file).length === 0) {
      folders.push(name);
    }
  }
  return { files: Object.fromEntries(files), ...(folders.length > 0 && { folders }) };
}

/** One entry for each group of releases that agree. */
function recordResults(releases, root, build) {
  const groups = [];
  for (const release of releases) {
    // Go walks its maps in random order, so some results change from run to run.
    const [first, ...repeats] = [1, 2, 3].map(() => runBuild(release, root, build));
    const steady = repeats.every(({ yaml, error }) => yaml === first.yaml && error === first.error);
    const result = steady ? first : { ...first, unstable: true };
    const group = groups.find((each) => isDeepStrictEqual(each.result, result));
    if (group) group.releases.push(release.version);
    else groups.push({ releases: [release.version], result });
  }
  return groups.map((group) => ({ releases: group.releases, ...group.result }));
}

function save(name, recording) {
  const file = path.resolve('test/cases', `${name}.json`);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, `${JSON.stringify(recording, null, 1)}\n`);
  for (const { dir, results } of recording.builds) {
    for (const { releases, error } of results) console.log(`${dir} on ${releases.join(', ')}: ${error ?? 'builds'}`);
  }
  console.log(`Saved ${path.relative(typedIn, file)}. Run it with: npx vitest run test/recorded -t ${name}`);
}

try {
  main();
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
