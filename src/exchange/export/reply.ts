import { describeQuestion, describeReleases, lineDiff, questionsOf, type ReleaseGroup } from '../../analysis/index.ts';
import { counted, sentence } from '../../base/index.ts';
import type { Explanation, Fix } from '../../diagnostics/index.ts';
import { NEWEST_RELEASE, type Release, type Workspace } from '../../model/index.ts';
import { sourceOf } from '../../yaml/index.ts';
import type { Verdict } from '../verdict/verdict.ts';
import { describeVerdict } from '../verdict/words.ts';
import { changedFiles, changedSettings } from './changes.ts';
import type { Exported, Outcome } from './exported.ts';
import { codeSpan, fenced, howToConfirm, lengthCaveat, markdownLink, markdownProse } from './markdown-text.ts';

export interface Triage {
  /** The files that show the problem. */
  workspace: Workspace;
  outcome: Outcome;
  groups: ReleaseGroup[];
  /** About the report that the files came from. */
  verdict?: Verdict;
  cause?: Explanation;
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

/** A short answer to a report: the verdict, the cause, the releases affected, the fix and a link. */
export function toReply(triage: Triage): Exported {
  const { workspace, verdict, cause, fix, link } = triage;
  // With files missing, what stops our build is not the reporter's problem.
  const isVerdictAll = verdict?.kind === 'incomplete' && !cause && !fix;
  const blocks = [
    ...(verdict ? [verdictParagraph(verdict)] : []),
    ...(isVerdictAll ? [] : diagnosis(triage)),
    ...(link ? [`${markdownLink(`Open the ${fix ? 'fixed ' : ''}files in the playground`, link)}.`] : []),
    `<sub>${howToConfirm(fix?.workspace ?? workspace)}</sub>`,
  ];
  const content = `${blocks.join('\n\n')}\n`;
  return { content, caveats: lengthCaveat(content) };
}

function verdictParagraph(verdict: Verdict): string {
  const { headline, details } = describeVerdict(verdict);
  return `**${markdownProse(headline)}.** ${markdownProse(details.join(' '))}`;
}

function diagnosis(triage: Triage): string[] {
  const { workspace, outcome, cause, fix } = triage;
  return [
    ...describeQuestions(workspace, cause),
    ...describeCause(cause, outcome),
    `**Releases affected:** ${markdownProse(describeAffected(triage))}`,
    ...(fix ? describeFix(workspace, fix) : []),
    ...(!fix && cause?.help ? [`**Fix:** ${markdownProse(cause.help)}`] : []),
    ...otherAnswers(triage),
  ];
}

/** The questions that an explanation answers. */
function describeQuestions(workspace: Workspace, answer: Explanation | undefined): string[] {
  const answered = questionsOf(workspace).filter(({ key }) => answer?.answers?.includes(key));
  const sentences = answered.map(({ question }) => ended(describeQuestion(question)));
  return sentences.length > 0 ? [`**Question:** ${markdownProse(sentences.join(' '))}`] : [];
}

/** Each fix is proved on its own, so only the main one gets a diff. */
function otherAnswers({ workspace, outcome, cause, explanations = [] }: Triage): string[] {
  const others = explanations.filter((each) => each.answers?.length && each !== cause);
  const blocks = others.slice(0, MOST_OTHER_ANSWERS).flatMap((answer) => {
    const wayOut = answer.fixes[0]?.title ?? answer.help;
    return [
      ...describeQuestions(workspace, answer),
      ...describeCause(answer, outcome),
      ...(wayOut ? [`**Fix:** ${markdownProse(ended(wayOut))}`] : []),
    ];
  });
  const more = others.length - MOST_OTHER_ANSWERS;
  return more > 0 ? [...blocks, `The playground has ${counted(more, 'more answer')}.`] : blocks;
}

function describeFix(workspace: Workspace, { title, effect, alsoChanges, workspace: fixed }: Fix): string[] {
  const settings = changedSettings(workspace, fixed).map(
    ({ setting, from, to }) => `Change the ${setting} from ${codeSpan(from)} to ${codeSpan(to)}.`,
  );
  const others = alsoChanges.map((change) => `- ${markdownProse(change)}`).join('\n');
  return [
    `**Fix:** ${markdownProse(`${ended(title)} ${effect}`)}`,
    ...(others ? ['What else it changes:', others] : []),
    ...settings,
    ...diffs(workspace, fixed),
  ];
}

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
    `**Cause:** ${markdownProse(cause.title.replace(/\.$/, ''))}${where}.`,
    ...(story ? [story] : []),
    ...cause.details.map(markdownProse),
  ];
}

function describeAffected(triage: Triage): string {
  const { groups } = triage;
  const own = groups.find(({ releases }) => releases.includes((triage.workspace.release ?? NEWEST_RELEASE) as Release));
  if (!own) return 'Not known, since the playground does not have this release.';
  const affected = affectedGroups(triage, own);
  const isFailure = affected.some(fails);
  const others = groups
    .filter((group) => !affected.includes(group))
    .map((group) => {
      const failure = isFailure ? 'it fails for another reason' : 'it fails';
      const success = isFailure || affected.length === 0 ? 'it builds' : 'the output differs';
      return `On ${describeReleases(group.releases)} ${fails(group) ? failure : success}.`;
    });
  const releases = describeReleases(affected.flatMap((group) => group.releases));
  const recorded = groups.flatMap((group) => group.releases);
  return [
    affected.length === 0
      ? 'None that we know of.'
      : ended(isFailure && !fails(own) ? `The build fails on ${releases}` : sentence(releases)),
    ...others,
    `(Compared: ${counted(recorded.length, 'release')}, ${recorded.at(-1)} to ${recorded[0]}.)`,
  ].join(' ');
}

/** The release that is open may well be one that works, so it is affected only if it shows a problem. */
function affectedGroups({ groups, verdict, cause }: Triage, own: ReleaseGroup): ReleaseGroup[] {
  if (fails(own)) return [own];
  const asReported = groups.filter(({ releases }) => releases.some((each) => verdict?.reproducedOn.includes(each)));
  if (asReported.length > 0) return asReported;
  if (groups.some(fails)) return groups.filter(fails);
  return cause ? [own] : [];
}

const fails = ({ resourceCount }: ReleaseGroup): boolean => resourceCount === undefined;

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
