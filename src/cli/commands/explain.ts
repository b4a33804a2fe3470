import { questionStatuses, unmetFacts, type QuestionStatus } from '../../analysis/index.ts';
import { counted } from '../../base/index.ts';
import { explainRefusals, type ClusterExplanations } from '../../diagnostics/cluster/index.ts';
import { explainResult, keyPhraseOf } from '../../diagnostics/index.ts';
import { traceOf } from '../../engine/index.ts';
import { SecretMask } from '../../exchange/secrets/index.ts';
import { runFlux } from '../../flux/index.ts';
import { renderChart } from '../../helm/index.ts';
import { Builds, type Built } from '../../project/builds/index.ts';
import { applyFix } from '../apply-fix.ts';
import type { Options } from '../arguments.ts';
import { buildOnDisk, Disk, type TreeOnDisk } from '../disk.ts';
import { readWanted } from '../expectation.ts';
import { Fetcher } from '../fetch/fetcher.ts';
import { fetchOnDisk, withFetched } from '../fetch/one-build.ts';
import { NO_MASK } from '../fix-changes.ts';
import { loadWithOtherBuilds, type LoadedFolder } from '../load.ts';
import { printableExplanations } from '../printable-explanation.ts';
import { formatAppliedFix, formatExplanation, printable } from '../terminal-text.ts';

export function run(options: Options): number | Promise<number> {
  const wanted = readWanted(options);
  // One for both, as a pipe can be read only once.
  const disk = new Disk(options);
  const folder = loadWithOtherBuilds(options, disk);
  const loaded = { ...folder, workspace: { ...folder.workspace, ...wanted } };
  for (const note of loaded.notes) console.error(printable(note));
  return options.fetches ? fetchAndExplain(options, loaded, disk) : explain(options, loaded, { tree: disk });
}

async function fetchAndExplain(options: Options, loaded: LoadedFolder, disk: Disk): Promise<number> {
  const fetcher = new Fetcher(options);
  const workspace = await withFetched(loaded.workspace, fetcher);
  return explain(options, { ...loaded, workspace }, await fetchOnDisk(options, disk, fetcher));
}

function explain(options: Options, loaded: LoadedFolder, disk: TreeOnDisk): number {
  const { workspace } = loaded;
  const builds = new Builds({ renderChart, runFlux });
  const built = builds.build(workspace);
  const cluster = explainRefusals(built.result, built.builder, { fixes: true });
  const explanations = [...explainResult(workspace, built.result, built.builder), ...cluster.explanations];
  const result = buildOnDisk(builds, options, disk);
  const statuses = questionStatuses(workspace, built.result);
  const fixed = explanations.flatMap(({ fixes }) => fixes.map((fix) => fix.workspace));
  const isMasking = options.replacesSecrets && (explanations.length + statuses.length > 0 || !result.ok);
  const mask = isMasking ? new SecretMask([workspace, ...fixed], built.result) : NO_MASK;
  const printed = printableExplanations(explanations, loaded, mask);
  if (options.apply !== undefined) {
    const fix = printed.flatMap(({ fixes }) => fixes)[options.apply - 1];
    if (!fix) throw new Error(`There is no fix ${options.apply}. To see the fixes, leave out --apply.`);
    console.log(formatAppliedFix(fix, applyFix(fixed[options.apply - 1]!, loaded)));
    return 0;
  }
  if (options.json) console.log(JSON.stringify(printed, undefined, 2));
  else {
    const paragraphs = printed.map(formatExplanation);
    if (cluster.explanations.length > 0)
      paragraphs.splice(-cluster.explanations.length, 0, 'A cluster would refuse this:');
    const speaker = keyPhraseOf(result) && !options.flux ? 'kustomize' : 'The playground';
    if (!result.ok) paragraphs.push(`${speaker} says: ${printable(mask.message(result.error.message))}`);
    else if (statuses.length > 0) paragraphs.push(printable(mask.message(summaryOf(statuses, built))));
    if (paragraphs.length === 0) paragraphs.push('The build passes, and no likely mistake was found.');
    if (result.ok && built.result.ok) paragraphs.push(printable(mask.message(coverageOf(cluster))));
    console.log(paragraphs.join('\n\n'));
  }
  return result.ok && statuses.every(({ isMet }) => isMet) ? 0 : 1;
}

function coverageOf({ kubernetesVersion, notChecked }: ClusterExplanations): string {
  return [`Checked for Kubernetes ${kubernetesVersion}.`, ...notChecked.map(({ message }) => message)].join(' ');
}

function summaryOf(statuses: QuestionStatus[], { workspace, result }: Built): string {
  const lines = statuses.map(({ title, isMet }) => `${isMet ? 'Met' : 'Not met'}: ${title}.`);
  // Someone who gave a whole output must not take "met" for "equal".
  const { expectedOutput: expected = '', expectedPartial } = workspace;
  const isAllMet = expectedPartial && statuses.every(({ isMet }) => isMet);
  const others = isAllMet ? unmetFacts(traceOf(result), { expected, isWhole: true }).length : 0;
  const note = `The output also has ${counted(others, 'part')} that the file does not name. To ask about those too, add --exact.`;
  return [...lines, ...(others > 0 ? [note] : [])].join('\n');
}
