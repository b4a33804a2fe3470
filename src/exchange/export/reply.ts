import { describeQuestion, lineDiff, questionsOf } from '../../analysis/index.ts';
import { counted } from '../../base/index.ts';
import type { Explanation, Fix, FixReach } from '../../diagnostics/index.ts';
import { labelOfRelease, type Workspace } from '../../model/index.ts';
import { sourceOf } from '../../yaml/index.ts';
import { describeVerdict } from '../verdict/words.ts';
import { changedFiles, changedSettings } from './changes.ts';
import { releaseName } from './command.ts';
import type { Exported, Outcome } from './exported.ts';
import { codeSpan, fenced, howToConfirm, lengthCaveat, markdownLink, markdownProse } from './markdown-text.ts';
import { releaseBlocks, upstreamBlocks, type ComparedReleases } from './reply-releases.ts';

export interface Triage extends ComparedReleases {
  outcome: Outcome;
  /** All explanations of these files. Those that answer a question are given even if they are not the `cause`. */
  explanations?: Explanation[];
  fix?: Fix;
  /** A link to the fixed workspace. If there is no fix, to this workspace. */
  link?: string;
}

const DIFF_LINES = 40;
const MOST_DIFFS = 8;
const MOST_OTHER_ANSWERS = 5;
const SIGNS = { added: '+', removed: '-', same: ' ', gap: '@@' } as const;

/** Builds a fix on every release. */
type ReachOf = (fix: Fix) => FixReach;

/** A short answer to a report: whether it was reproduced, whether it is known, the cause, the releases and the fix. */
export function toReply(triage: Triage, reachOf: ReachOf): Exported {
  const { workspace, verdict, cause, fix, link } = triage;
  // With files missing, what stops our build is not the reporter's problem.
  const isVerdictAll = verdict?.kind === 'incomplete' && !cause && !fix;
  const blocks = [
    opening(triage),
    ...(isVerdictAll ? [] : diagnosis(triage, reachOf)),
    ...(link ? [`${markdownLink(`Open the ${fix ? 'fixed ' : ''}files in the playground`, link)}.`] : []),
    `<sub>${howToConfirm(fix?.workspace ?? workspace)}</sub>`,
  ];
  const content = `${blocks.join('\n\n')}\n`;
  return { content, caveats: lengthCaveat(content) };
}

function opening({ verdict, workspace, outcome }: Triage): string {
  const { headline, details } = verdict
    ? describeVerdict(verdict)
    : {
        headline: `${outcome.ok ? 'Builds' : 'Fails'} on ${labelOfRelease(releaseName(workspace))}`,
        details: ['These files came without a quoted error or output to compare the build with.'],
      };
  return `**${markdownProse(headline)}.** ${markdownProse(details.join(' '))}`;
}

function diagnosis(triage: Triage, reachOf: ReachOf): string[] {
  const { workspace, outcome, cause, fix } = triage;
  return [
    ...upstreamBlocks(triage),
    ...describeQuestions(workspace, cause),
    ...describeCause(cause, outcome),
    ...releaseBlocks(triage),
    ...(fix ? describeFix(workspace, fix, reachOf(fix)) : []),
    ...(!fix && cause?.help ? [`**Fix:** ${markdownProse(cause.help)}`] : []),
    ...otherAnswers(triage, reachOf),
  ];
}

/** The questions that an explanation answers. */
function describeQuestions(workspace: Workspace, answer: Explanation | undefined): string[] {
  const answered = questionsOf(workspace).filter(({ key }) => answer?.answers?.includes(key));
  const sentences = answered.map(({ question }) => ended(describeQuestion(question)));
  return sentences.length > 0 ? [`**Question:** ${markdownProse(sentences.join(' '))}`] : [];
}

/** Each fix is proved on its own, so only the main one gets a diff. */
function otherAnswers({ workspace, outcome, cause, explanations = [] }: Triage, reachOf: ReachOf): string[] {
  const others = explanations.filter((each) => each.answers?.length && each !== cause);
  const blocks = others.slice(0, MOST_OTHER_ANSWERS).flatMap((answer) => {
    const [fix] = answer.fixes;
    const wayOut = fix?.title ?? answer.help;
    return [
      ...describeQuestions(workspace, answer),
      ...describeCause(answer, outcome),
      ...(wayOut ? [`**Fix:** ${markdownProse(ended(wayOut))}${fix ? describeReach(reachOf(fix)) : ''}`] : []),
    ];
  });
  const more = others.length - MOST_OTHER_ANSWERS;
  return more > 0 ? [...blocks, `The playground has ${counted(more, 'more answer')}.`] : blocks;
}

function describeFix(
  workspace: Workspace,
  { title, effect, alsoChanges, workspace: fixed }: Fix,
  reach: FixReach,
): string[] {
  const settings = changedSettings(workspace, fixed).map(
    ({ setting, from, to }) => `Change the ${setting} from ${codeSpan(from)} to ${codeSpan(to)}.`,
  );
  const others = alsoChanges.map((change) => `- ${markdownProse(change)}`).join('\n');
  return [
    `**Fix:** ${markdownProse(`${ended(title)} ${effect}`)}${describeReach(reach)}`,
    ...(others ? ['What else it changes:', others] : []),
    ...settings,
    ...diffs(workspace, fixed),
  ];
}

const describeReach = ({ works, fails }: FixReach): string => ` ${works}${fails ? ` **${fails}**` : ''}`;

const ended = (text: string): string => (/[.?!]$/.test(text) ? text : `${text}.`);

function describeCause(cause: Explanation | undefined, outcome: Outcome): string[] {
  if (!cause) {
    return outcome.ok
      ? ['**Cause:** The files build, and the playground cannot name a cause.']
      : ['**Cause:** The build fails:', fenced(outcome.error.message, 'text')];
  }
  const [place] = cause.places;
  const named = place && `${place.file}:${place.line}`;
  const where = named && !cause.title.includes(`\`${named}\``) ? ` (${codeSpan(named)})` : '';
  const story = cause.story?.map(({ text }, index) => `${index + 1}. ${markdownProse(text)}`).join('\n');
  return [
    `**Cause:** ${cause.refused ? 'A cluster would refuse this: ' : ''}${markdownProse(cause.title.replace(/\.$/, ''))}${where}.`,
    ...(story ? [story] : []),
    ...cause.details.map(markdownProse),
  ];
}

function diffs(before: Workspace, after: Workspace): string[] {
  const [old, fixed] = [new Map(Object.entries(before.files)), new Map(Object.entries(after.files))];
  const blocks = changedFiles(before, after).map((path) => {
    const [from, to] = [sourceOf(path, old.get(path) ?? ''), sourceOf(path, fixed.get(path) ?? '')];
    if (!fixed.has(path)) return `Delete ${codeSpan(path)}.`;
    const isBinary = [from, to].some(({ text, badBytes }) => badBytes || text.includes('\0'));
    if (isBinary || (old.has(path) && from.text === to.text))
      return `Replace ${codeSpan(path)} with the one in the link.`;
    const { lines, more } = lineDiff(from.text, to.text, DIFF_LINES);
    const shown = [
      ...lines.map(({ kind, text }) => SIGNS[kind] + text),
      ...(more > 0 ? [`@@ and ${counted(more, 'more line')}`] : []),
    ];
    return `${old.has(path) ? 'In' : 'Add'} ${codeSpan(path)}:\n\n${fenced(shown.join('\n'), 'diff')}`;
  });
  return blocks.length > MOST_DIFFS
    ? [...blocks.slice(0, MOST_DIFFS), `And ${counted(blocks.length - MOST_DIFFS, 'more file')}.`]
    : blocks;
}
