// A diff for a terminal.
import type { Cause } from '../analysis/index.ts';
import { counted, type Place } from '../base/index.ts';
import {
  DIFF_SECTIONS,
  failureTitle,
  pathAndLine,
  remarkOnCause,
  remarkOnField,
  remarkOnResources,
  remarkOnRestart,
  signedLines,
  summaryOfDiff,
  type ChangedField,
  type InBuilds,
  type RepositoryDiff,
  type WholeResources,
} from '../project/builds/index.ts';
import { paint } from './terminal-text.ts';

const COLOURS = { '-': 'red', '+': 'green', ' ': 'dim' } as const;

export function formatDiff(diff: RepositoryDiff): string {
  const sections: Record<keyof typeof DIFF_SECTIONS, string[][]> = {
    failures: diff.failures.map((each) => entry(failureTitle(each), each, [...at(each.place), ...lines(each.message)])),
    removed: diff.removed.map(wholeResources),
    refusals: diff.refusals.map((each) => entry(each.title, each, [...at(each.place), ...each.details.flatMap(lines)])),
    changed: diff.changed.map((each) => entry(each.resources.join(', '), each, each.fields.flatMap(changedField))),
    added: diff.added.map(wholeResources),
    restarts: diff.restarts.map((each) => entry(each.resources.join(', '), each, lines(remarkOnRestart(each)))),
    notes: diff.notes.map((each) => entry(each.text, each, [])),
  };
  const paragraphs = Object.entries(DIFF_SECTIONS).flatMap(([key, title]) => {
    const entries = sections[key as keyof typeof sections];
    if (entries.length === 0) return [];
    return [paint(['bold', 'underline'], title), ...entries.map((each) => indented(each).join('\n'))];
  });
  return [...paragraphs, paint('bold', summaryOfDiff(diff))].join('\n\n');
}

function entry(title: string, { builds }: InBuilds, details: string[]): string[] {
  const where = `in ${builds.length > 1 ? `${counted(builds.length, 'build')}: ` : ''}${builds.join(', ')}`;
  return [paint('bold', oneLine(title)), ...indented([paint('dim', oneLine(where)), ...details])];
}

function wholeResources(each: WholeResources): string[] {
  return entry(each.resources.join(', '), each, [...from(each.cause), ...lines(remarkOnResources(each))]);
}

function changedField(field: ChangedField): string[] {
  return [
    [paint([], oneLine(field.path)), ...from(field.cause)].join('  '),
    ...indented(signedLines(field).map(({ sign, text }) => paint(COLOURS[sign], `${sign} ${text}`))),
    ...indented(lines(remarkOnField(field))),
  ];
}

const placeText = (place: Place): string => paint('cyan', oneLine(pathAndLine(place)));
const at = (place: Place | undefined): string[] => (place ? [`at ${placeText(place)}`] : []);
const from = (cause: Cause | undefined): string[] => (cause ? [`from ${placeText(cause)}${remarkOnCause(cause)}`] : []);
const lines = (text: string): string[] => (text === '' ? [] : text.split(/\r?\n/).map((line) => paint([], line)));
const indented = (all: string[]): string[] => all.map((line) => `  ${line}`);
const oneLine = (text: string): string => text.replaceAll('\n', ' ');
