// A diff as a comment on GitHub.
import type { Cause } from '../../../analysis/index.ts';
import { counted, type Place } from '../../../base/index.ts';
import { codeSpan, fenced, markdownProse, MOST_IN_A_COMMENT } from '../../../exchange/export/index.ts';
import { signedLines } from './signed-lines.ts';
import type { ChangedField, InBuilds, RepositoryDiff, WholeResources } from './types.ts';
import {
  DIFF_SECTIONS,
  failureTitle,
  pathAndLine,
  remarkOnCause,
  remarkOnField,
  remarkOnResources,
  remarkOnRestart,
  summaryOfDiff,
} from './words.ts';

const MOST_NAMES = 50;
const MOST_FIELDS = 30;
/** Leaves room for the headings, the last line, and a few lines of the user's own. */
const ROOM = MOST_IN_A_COMMENT - 2000;

export function diffAsMarkdown(diff: RepositoryDiff): string {
  const sections: Record<keyof typeof DIFF_SECTIONS, string[]> = {
    failures: diff.failures.map((each) =>
      paragraphs(`${failureTitle(each)}${at(each.place)} ${inBuilds(each)}`, fenced(each.message, 'text')),
    ),
    removed: diff.removed.map(wholeResources),
    refusals: diff.refusals.map((each) =>
      item(
        markdownProse(each.title) + at(each.place),
        each,
        each.details.map((text) => text.replace(/(?<!\.)$/, '.')).join(' '),
      ),
    ),
    changed: diff.changed.map(({ resources, fields, builds }) =>
      paragraphs(
        `#### ${names(resources)}`,
        inBuilds({ builds }),
        ...fields.slice(0, MOST_FIELDS).map(changedField),
        fields.length > MOST_FIELDS ? `And ${counted(fields.length - MOST_FIELDS, 'more field')}.` : '',
      ),
    ),
    added: diff.added.map(wholeResources),
    restarts: diff.restarts.map((each) => item(`${names(each.resources)}.`, each, remarkOnRestart(each))),
    notes: diff.notes.map((each) => item(markdownProse(each.text), each)),
  };
  const parts = [`**${summaryOfDiff(diff)}**`];
  let [room, leftOut] = [ROOM, 0];
  for (const [key, title] of Object.entries(DIFF_SECTIONS)) {
    const entries = sections[key as keyof typeof sections];
    // One long section must not crowd out those after it.
    let share = room / 2;
    const kept = entries.filter((entry) => (share -= entry.length + 2) >= 0);
    room -= kept.reduce((sum, entry) => sum + entry.length + 2, 0);
    leftOut += entries.length - kept.length;
    if (entries.length > 0) parts.push(`### ${title}`, ...kept);
    if (kept.length < entries.length) parts.push(`And ${(entries.length - kept.length).toLocaleString('en')} more.`);
  }
  if (leftOut > 0) parts.push('This was shortened to fit a comment. `kustomize-playground diff` prints all of it.');
  return paragraphs(...parts);
}

function changedField(field: ChangedField): string {
  const lines = signedLines(field).map(({ sign, text }) => `${sign} ${text}`);
  return paragraphs(
    `${codeSpan(field.path)}${from(field.cause)} ${markdownProse(remarkOnField(field))}`.trimEnd(),
    fenced(lines.join('\n'), 'diff'),
  );
}

function wholeResources(entry: WholeResources): string {
  return item(names(entry.resources) + from(entry.cause), entry, remarkOnResources(entry));
}

function item(start: string, entry: InBuilds, remark = ''): string {
  return `- ${start} ${inBuilds(entry)} ${markdownProse(remark)}`.trimEnd();
}

function names(all: readonly string[]): string {
  const more = all.length > MOST_NAMES ? ` and ${all.length - MOST_NAMES} more` : '';
  return all.slice(0, MOST_NAMES).map(codeSpan).join(', ') + more;
}

const inBuilds = ({ builds }: InBuilds): string =>
  `In ${builds.length > 1 ? `${counted(builds.length, 'build')}: ` : ''}${names(builds)}.`;
const at = (place: Place | undefined): string => (place ? `, at ${codeSpan(pathAndLine(place))}.` : '.');
const from = (cause: Cause | undefined): string =>
  cause ? `, from ${codeSpan(pathAndLine(cause))}${remarkOnCause(cause)}.` : '.';
const paragraphs = (...texts: string[]): string => texts.filter(Boolean).join('\n\n');
