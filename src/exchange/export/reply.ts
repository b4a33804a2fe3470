import { NEWEST_RELEASE, type Release } from '../../engine/releases.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { lineDiff } from '../../insight/line-diff.ts';
import { describeReleases } from '../../insight/releases/describe.ts';
import type { ReleaseGroup } from '../../insight/releases/groups.ts';
import type { Explanation, Fix } from '../../insight/views.ts';
import { counted, sentence } from '../../insight/words.ts';
import type { Exported, Outcome } from './exported.ts';
import { codeSpan, fenced, howToConfirm, lengthCaveat, linked, prose } from './markdown-text.ts';

export interface Triage {
  /** The files that show the trouble. */
  workspace: Workspace;
  outcome: Outcome;
  groups: ReleaseGroup[];
  cause?: Explanation;
  fix?: Fix;
  /** To the fixed workspace, or with no fix to this one. */
  link?: string;
}

const DIFF_LINES = 40;
const MOST_DIFFS = 8;
const SIGNS = { added: '+', removed: '-', same: ' ', gap: '@@' } as const;

/** A short answer to a report: the cause, the releases affected, the fix and a link. */
export function toReply({ workspace, outcome, groups, cause, fix, link }: Triage): Exported {
  const blocks = [
    ...describeCause(cause, outcome),
    `**Releases affected:** ${prose(describeAffected(workspace, groups))}`,
    ...(fix ? [`**Fix:** ${prose(`${ended(fix.title)} ${fix.effect}`)}`, ...diffs(workspace, fix.workspace)] : []),
    ...(!fix && cause?.help ? [`**Fix:** ${prose(cause.help)}`] : []),
    ...(link ? [`${linked(`Open the ${fix ? 'fixed ' : ''}files in the playground`, link)}.`] : []),
    `<sub>${howToConfirm(fix?.workspace ?? workspace)}</sub>`,
  ];
  const content = `${blocks.join('\n\n')}\n`;
  return { content, caveats: lengthCaveat(content) };
}

const ended = (text: string): string => (/[.?!]$/.test(text) ? text : `${text}.`);

function describeCause(cause: Explanation | undefined, outcome: Outcome): string[] {
  if (!cause) {
    return outcome.ok
      ? ['**Cause:** The files build, and the playground finds nothing to warn about.']
      : ['**Cause:** The build fails:', fenced(outcome.error.message, 'text')];
  }
  const [place] = cause.places;
  const where = place ? ` (${codeSpan(`${place.file}:${place.line}`)})` : '';
  return [`**Cause:** ${prose(cause.title.replace(/\.$/, ''))}${where}.`, ...cause.details.map(prose)];
}

function describeAffected({ release = NEWEST_RELEASE }: Workspace, groups: ReleaseGroup[]): string {
  const own = groups.find(({ releases }) => releases.includes(release as Release));
  if (!own) return 'Not known, since the playground does not have this release.';
  const others = groups
    .filter((group) => group !== own)
    .map(({ releases, resourceCount }) => {
      const [builds, ownBuilds] = [resourceCount !== undefined, own.resourceCount !== undefined];
      const result = builds
        ? ownBuilds
          ? 'the output differs'
          : 'it builds'
        : ownBuilds
          ? 'it fails'
          : 'it fails for another reason';
      return `On ${describeReleases(releases)} ${result}.`;
    });
  const affected = ended(sentence(describeReleases(own.releases)));
  const recorded = groups.flatMap(({ releases }) => releases);
  return [
    affected,
    ...others,
    `(Compared: ${counted(recorded.length, 'release')}, ${recorded.at(-1)} to ${recorded[0]}.)`,
  ].join(' ');
}

function diffs(before: Workspace, after: Workspace): string[] {
  const [old, fixed] = [new Map(Object.entries(before.files)), new Map(Object.entries(after.files))];
  const changed = [...new Set([...old.keys(), ...fixed.keys()])].filter((path) => old.get(path) !== fixed.get(path));
  const blocks = changed.flatMap((path) => {
    const [from = '', to = ''] = [old.get(path), fixed.get(path)];
    if (!fixed.has(path)) return `Delete ${codeSpan(path)}.`;
    if (typeof from !== 'string' || typeof to !== 'string') return [];
    const { lines, more } = lineDiff(from, to, DIFF_LINES);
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
