// Scores the answers on mistakes whose place is known. It takes a passing build of the corpus, makes one mistake in it,
// and asks `explain` for the original output. docs/answers.md defines the measures.
// Usage: npm run build:lib && node scripts/planted-mistakes.js CORPUS_FOLDER [--seed 1] [--count 200]
//          [--kinds tuning|reporting|all|NAME,NAME] [--misses] [--save FOLDER] [--least-located 90] [--least-fixed 75]
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { build, explain, references } from '../dist/lib/index.js';
import { casesIn } from './corpus.js';
import { REPORTING_KINDS, sitesIn, TUNING_KINDS } from './planted-kinds.js';

/** The sets of whole workspaces. The others are made to test odd corners of the engine. */
const SETS = ['real', 'reports', 'threads', 'upstream'];
const LARGEST_OUTPUT = 200_000;
/** How many explanations, and how many places in each, a reader is taken to look at. */
const READ = 2;

const text = { type: 'string' };
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { ...text, default: '1' },
    count: { ...text, default: '200' },
    kinds: { ...text, default: 'tuning' },
    misses: { type: 'boolean' },
    save: text,
    'least-located': { ...text, default: '0' },
    'least-fixed': { ...text, default: '0' },
  },
});
const ALL_KINDS = { ...TUNING_KINDS, ...REPORTING_KINDS };
const named = { tuning: TUNING_KINDS, reporting: REPORTING_KINDS, all: ALL_KINDS }[options.kinds];
const kinds = named ? Object.keys(named) : options.kinds.split(',');
const sets = SETS.map((set) => [...casesIn(path.join(positionals[0], set))].flatMap(passingBuilds));

const rows = Array.from({ length: Number(options.count) }, (_, index) => {
  const mistake = plant(kinds[index % kinds.length], randomFrom(Number(options.seed) * 100_003 + index));
  const row = { ...mistake, ...judge(mistake) };
  if (!row.isLocated || !row.isFixed) showMiss(row, index);
  return row;
});
for (const kind of kinds) console.log(summary(kind, (row) => row.kind === kind));
console.log(summary('builds that pass', (row) => row.passes));
console.log(summary('builds that fail', (row) => !row.passes));
console.log(summary('all', () => true));
const isLow = (measure, least) => percent(rows, measure) < Number(least);
process.exitCode = Number(isLow('isLocated', options['least-located']) || isLow('isFixed', options['least-fixed']));

function passingBuilds({ name, files, folders, builds }) {
  return builds.flatMap(({ dir, loadRestrictor, results }) => {
    const { yaml, unstable } = results.find(({ releases }) => releases.includes('5.8.1')) ?? {};
    const isUsable = yaml && !unstable && yaml.length <= LARGEST_OUTPUT;
    return isUsable ? [{ name, yaml, workspace: { files, folders, dir, loadRestrictor } }] : [];
  });
}

/** Draws until it has a mistake that changes the result. */
function plant(kind, random) {
  for (;;) {
    const original = random.pick(random.pick([...sets, sets[0], sets[3]]));
    const sites = usedFiles(original.workspace).flatMap((file) => sitesIn(file, original.workspace.files[file]));
    const file = random.pick([...new Set(sites.map((site) => site.file))]);
    const possible = sites.filter((site) => site.file === file).map((site) => ALL_KINDS[kind](site, random, sites));
    const edits = random.pick(possible.filter(Boolean));
    if (!edits) continue;
    const { files, ranges } = applied(original.workspace.files, edits);
    const workspace = { ...original.workspace, files, expectedOutput: original.yaml };
    const result = build(workspace);
    if (!result.ok || !isSameOutput(result.yaml, original.yaml))
      return { kind, original, workspace, ranges, passes: result.ok };
  }
}

function usedFiles(workspace) {
  const all = references(workspace);
  const folders = new Set([path.posix.normalize(workspace.dir)]);
  const used = new Set();
  for (const folder of folders) {
    for (const reference of all.filter(({ from }) => path.posix.dirname(from.file) === folder)) {
      used.add(reference.from.file).add(reference.path);
      folders.add(reference.path);
    }
    used.add(path.posix.join(folder, 'kustomization.yaml'));
  }
  return [...used].filter((file) => /\.ya?ml$/.test(file) && typeof workspace.files[file] === 'string');
}

/** The files with the edits made, and the lines of each edit in them. */
function applied(originals, edits) {
  const files = { ...originals };
  for (const { file, start, end, text } of edits.toSorted((left, right) => right.start - left.start))
    files[file] = files[file].slice(0, start) + text + files[file].slice(end);
  const ranges = edits.map((edit) => {
    const { file, around: [start, end] = [edit.start, edit.end] } = edit;
    const growth = (each) => each.text.length - (each.end - each.start);
    const before = edits.filter((other) => other !== edit && other.file === file && other.start <= start);
    const shift = before.reduce((sum, other) => sum + growth(other), 0);
    const lineAt = (offset) => files[file].slice(0, offset + shift).split('\n').length;
    return { file, first: lineAt(start), last: lineAt(Math.max(start, end + growth(edit) - 1)) };
  });
  return { files, ranges };
}

function judge({ original, workspace, ranges }) {
  const explanations = explain(workspace).slice(0, READ);
  const isBlamed = ({ file, line }) =>
    ranges.some((range) => range.file === file && range.first <= line && line <= range.last);
  const isInPlace = ({ workspace: fixed }) => {
    const result = build(fixed);
    const paths = Object.keys({ ...workspace.files, ...fixed.files });
    const edited = paths.filter((file) => fixed.files[file] !== workspace.files[file]);
    return (
      result.ok &&
      isSameOutput(result.yaml, original.yaml) &&
      edited.every((file) => ranges.some((range) => range.file === file)) &&
      countPatches(fixed.files) <= countPatches(original.workspace.files) &&
      fixed.release === workspace.release
    );
  };
  return {
    explanations,
    isLocated: explanations.some(({ places }) => places.slice(0, READ).some(isBlamed)),
    isFixed: explanations.some(({ fixes }) => fixes.slice(0, 1).some(isInPlace)),
  };
}

/** A whole expected output does not say in which order the resources come. */
function isSameOutput(left, right) {
  const sorted = (yaml) =>
    yaml
      .split(/^---\n/m)
      .toSorted()
      .join();
  return sorted(left) === sorted(right);
}

function countPatches(files) {
  const kustomizations = Object.keys(files).filter((file) => /(^|\/)kustomization\.ya?ml$/.test(file));
  const sites = kustomizations.flatMap((file) => sitesIn(file, String(files[file])));
  return sites.filter((site) => /^\/patches\w*\/-$/.test(site.path)).length;
}

function showMiss({ kind, original, workspace, ranges, passes, isLocated, isFixed, explanations }, index) {
  if (options.save) {
    mkdirSync(options.save, { recursive: true });
    const saved = { workspace, original: original.workspace.files, ranges };
    writeFileSync(path.join(options.save, `${Number(options.seed)}-${index}.json`), JSON.stringify(saved));
  }
  if (!options.misses) return;
  const missed = [!isLocated && 'not located', !isFixed && 'not fixed'].filter(Boolean).join(', ');
  const at = ranges.map(({ file, first, last }) => `${file}:${first}-${last}`).join(' ');
  console.log(`#${index} ${kind} (${passes ? 'passes' : 'fails'}; ${missed}) ${original.name} ${at}`);
  for (const { code, places, fixes } of explanations) {
    const shown = places.slice(0, READ).map(({ file, line }) => `${file}:${line}`);
    console.log(`    ${code} ${shown.join(' ')} | ${fixes[0]?.title ?? 'no fix'}`);
  }
}

function summary(label, isCounted) {
  const counted = rows.filter(isCounted);
  const [located, fixed] = ['isLocated', 'isFixed'].map((measure) => percent(counted, measure).toFixed(1));
  return `${label.padEnd(20)}${String(counted.length).padStart(5)} mistakes, ${located}% located, ${fixed}% fixed in place`;
}

function percent(counted, measure) {
  return (100 * counted.filter((row) => row[measure]).length) / Math.max(1, counted.length);
}

/** The same seed gives the same draws on every machine. */
function randomFrom(seed) {
  let state = seed;
  const next = () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
  return { pick: (items) => items[Math.floor(next() * items.length)] };
}
