// The pages of docs/errors, as text. Each is made by running its example, so it shows what the playground says.
import { structuredPatch } from 'diff';
import { format, resolveConfig } from 'prettier';
import { build, explain, toLink } from '../src/index.ts';
import { describeStatus, nameOfThread, READ_ON } from '../src/analysis/index.ts';
import { threadsOfCode } from '../src/diagnostics/index.ts';
import { ANSWER_PAGES } from '../src/diagnostics/answers/pages.ts';
import { CLUSTER_PAGES, explainRefusals } from '../src/diagnostics/cluster/index.ts';
import { ERROR_PAGES } from '../src/diagnostics/rules/errors/pages/all.ts';
import { LINT_PAGES } from '../src/diagnostics/rules/lints/pages.ts';
import { Engine } from '../src/engine/index.ts';

export const FOLDER = 'docs/errors';
export const PAGES = { ...ERROR_PAGES, ...LINT_PAGES, ...ANSWER_PAGES, ...CLUSTER_PAGES };

const LONGEST_LINE = 400;

/** By file name. */
export async function writePages() {
  const pages = Object.entries(PAGES).map(([code, page]) => [`${code}.md`, pageText(code, page)]);
  const options = { ...(await resolveConfig(FOLDER)), parser: 'markdown', embeddedLanguageFormatting: 'off' };
  const formatted = [['README.md', indexText()], ...pages].map(async ([name, text]) => [
    name,
    await format(text, options),
  ]);
  return new Map(await Promise.all(formatted));
}

/** An example, its explanation, and its repairs. */
export function runExample(code, page) {
  const { files, options, repair } = page;
  const workspace = { files, dir: '.', ...options };
  const found = explainAs(code, page, workspace);
  const explanation = found.find((each) => each.code === code);
  if (!explanation)
    throw new Error(`The example for ${code} gives ${found.map((each) => each.code).join(', ') || 'nothing'}.`);
  const repaired = Object.fromEntries(Object.entries({ ...files, ...repair }).filter(([, text]) => text !== null));
  const repairs = repair
    ? [{ title: 'By hand', effect: '', alsoChanges: [], workspace: { ...workspace, files: repaired } }]
    : explanation.fixes;
  return { workspace, explanation, repairs };
}

/** The explanations of the kind that this page is about: those of kustomize, or those of a cluster. */
export function explainAs(code, { files, before }, workspace) {
  if (!(code in CLUSTER_PAGES)) return explain(workspace);
  const engine = new Engine();
  const earlier = before && engine.build({ ...workspace, files: { ...files, ...before } });
  return explainRefusals(engine.build(workspace), engine, { before: earlier, fixes: true }).explanations;
}

function indexText() {
  const table = (pages) =>
    [
      '| Code | Meaning |',
      '| --- | --- |',
      ...Object.keys(pages)
        .toSorted()
        .map((code) => `| [\`${code}\`](${code}.md) | ${pages[code].summary.replaceAll('|', '\\|')} |`),
    ].join('\n');
  return paragraphs(
    '# Errors, warnings and notes',
    'Each explanation has a code. Its page has an example, its explanation, and the repair. A fix is offered only after a build with it shows that the problem is gone.',
    "The links on the pages hold the examples in their fragment, and are relative to the playground's own address. If you read these docs somewhere else, copy the link from `#` to its end, and add that to the playground's address.",
    '`npm run docs:errors` writes these pages from the files called `pages` under `src/diagnostics`. To change a page, edit those files.',
    '## Errors',
    table(ERROR_PAGES),
    '## Warnings and notes',
    'These builds succeed, but the output may not be what you meant.',
    table(LINT_PAGES),
    '## What a cluster would refuse',
    'These builds succeed, and [the cluster check](../cluster.md) finds that `kubectl apply` would fail.',
    table(CLUSTER_PAGES),
    '## Answers',
    'These say why a build does not give what you expect. [Answers](../answers.md) tells how to ask.',
    table(ANSWER_PAGES),
  );
}

function pageText(code, page) {
  const { workspace, explanation, repairs } = runExample(code, page);
  const { title, story = [], details, help, places, severity } = explanation;
  const result = build(workspace);
  return paragraphs(
    `# \`${code}\``,
    page.summary,
    '## Example',
    `${command(workspace)} ([open in the playground](../../${toLink(workspace)}))`,
    ...Object.entries(workspace.files).flatMap(([path, text]) => [`\`${path}\``, fenced('yaml', text)]),
    ...(result.ok ? [] : ['The build fails:', fenced('text', `Error: ${result.error.message}`)]),
    ...Object.entries(page.before ?? {}).flatMap(([path, text]) => [
      `The cluster has the output of an earlier \`${path}\`:`,
      fenced('yaml', text),
    ]),
    ...expectationOf(workspace),
    `## The ${explanation.answers ? 'answer' : severity}`,
    `**${title}**`,
    story.map(({ text }, index) => `${index + 1}. ${text}`).join('\n'),
    ...details,
    places.map(({ file, line, label }) => `- \`${file}:${line}\`: ${label}`).join('\n'),
    ...upstreamOf(threadsOfCode(code)),
    '## Repair',
    help,
    ...repairs.flatMap((repair) => [
      `### ${repair.title}`,
      changes(workspace, repair.workspace),
      repair.effect,
      repair.alsoChanges.map((change) => `- ${change}`).join('\n'),
    ]),
    '[All codes](README.md)',
  );
}

function upstreamOf(threads) {
  const items = threads.map(
    (thread) => `- **${describeStatus(thread)}.** ${thread.summary} See [${nameOfThread(thread.url)}](${thread.url}).`,
  );
  return threads.length > 0 ? ['## Upstream', items.join('\n'), `[Read](../triage.md#is-it-known) on ${READ_ON}.`] : [];
}

function expectationOf({ expectedOutput, expectedAbsent = [] }) {
  return [
    ...(expectedOutput ? ['The output should have:', fenced('yaml', expectedOutput)] : []),
    ...expectedAbsent.map(({ kind, name, path }) => `The ${kind} \`${name}\` should not have \`${path}\`.`),
  ];
}

function command({ dir, release, loadRestrictor, flux }) {
  if (flux) return `\`kustomize-playground build --flux ${flux.file}:${flux.name}\``;
  const flag = loadRestrictor === 'none' ? ' --load-restrictor LoadRestrictionsNone' : '';
  return `\`kustomize build ${dir}${flag}\`${release ? ` with ${release}` : ''}`;
}

function changes(before, after) {
  const paths = new Set([...Object.keys(before.files), ...Object.keys(after.files)]);
  const diffs = [...paths].flatMap((path) => {
    const [old, now] = [before.files[path], after.files[path]];
    if (old === now) return [];
    const { hunks } = structuredPatch(path, path, old ?? '', now ?? '', '', '', { context: Infinity });
    const state = old === undefined ? ' (new)' : now === undefined ? ' (deleted)' : '';
    return [`\`${path}\`${state}`, fenced('diff', hunks.flatMap(({ lines }) => lines).join('\n'))];
  });
  return paragraphs(command(before) !== command(after) && `Run ${command(after)}.`, ...diffs);
}

function fenced(language, text) {
  const lines = text
    .trimEnd()
    .split('\n')
    .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line));
  return ['```' + language, ...lines, '```'].join('\n');
}

function paragraphs(...texts) {
  return texts.filter(Boolean).join('\n\n');
}
