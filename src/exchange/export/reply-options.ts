// Decides what a reply is about: the edits made since the files were opened, or a fix that is still to be made.
import type { Explanation } from '../../diagnostics/index.ts';
import type { Workspace } from '../../model/index.ts';
import { changedFiles, changedSettings } from './changes.ts';
import type { Triage } from './reply.ts';

/** A workspace, with the result, the explanations and the verdict of its build. */
export interface ExaminedWorkspace extends Pick<Triage, 'workspace' | 'outcome' | 'groups' | 'verdict'> {
  explanations: Explanation[];
  /** What a cluster would refuse and the report does not quote. Reporters cut their files, so it is cited only by choice. */
  otherRefusals?: Explanation[];
}

interface ReplyOption extends Triage {
  /** Names its fix in a list. */
  label: string;
}

export function isEdited(opened: Workspace, now: Workspace): boolean {
  return changedFiles(opened, now).length + changedSettings(opened, now).length > 0;
}

/** The replies that can be given, the likeliest first. Give `opened` only if it differs from `now`. */
export function replyOptions(now: ExaminedWorkspace, opened?: ExaminedWorkspace): [ReplyOption, ...ReplyOption[]] {
  const isReproduced = now.verdict?.kind === 'reproduced';
  // The verdict is about the reporter's files, unless only the edited files give the reported result.
  const verdict = isReproduced || !opened ? now.verdict : opened.verdict;
  const about = { ...now, verdict };
  const [first] = now.explanations;
  const withoutFix = { ...about, cause: first, label: 'None' };
  const fixes = now.explanations.flatMap((cause) =>
    cause.fixes.map((fix) => ({ ...about, cause, fix, label: fix.title.replaceAll('`', '') })),
  );
  const options: [ReplyOption, ...ReplyOption[]] =
    now.verdict?.kind === 'incomplete'
      ? [{ ...withoutFix, verdict: now.verdict, cause: undefined }, ...fixes]
      : fixes[0] && fixes[0].cause === first
        ? [fixes[0], ...fixes.slice(1)]
        : [withoutFix, ...fixes];
  for (const cause of now.otherRefusals ?? [])
    options.push({
      ...about,
      cause,
      fix: cause.fixes[0],
      label: `A cluster would refuse this: ${cause.title.replaceAll('`', '')}`,
    });
  if (!opened) return options;

  const solved = [...opened.explanations, ...(opened.workspace.report ? [] : (opened.otherRefusals ?? []))].find(
    (cause) => !remains(cause, now),
  );
  const edits = editsAsFix(opened, now, solved);
  const isFix = !isReproduced && (solved !== undefined || (opened.verdict?.kind === 'reproduced' && now.outcome.ok));
  return isFix && now.verdict?.kind !== 'incomplete' ? [edits, ...options] : [...options, edits];
}

/** An edit can move the line of a problem, or change its facts. It is the same problem if one of the two stays. */
function remains(cause: Explanation, now: ExaminedWorkspace): boolean {
  const [before] = cause.places;
  return [...now.explanations, ...(now.otherRefusals ?? [])].some(({ code, identity, places: [after] }) => {
    if (code !== cause.code || before?.file !== after?.file) return false;
    return identity === cause.identity || before?.line === after?.line;
  });
}

function editsAsFix(
  opened: ExaminedWorkspace,
  { workspace, outcome }: ExaminedWorkspace,
  solved?: Explanation,
): ReplyOption {
  const taken = solved?.fixes.find((fix) => !isEdited(fix.workspace, workspace));
  const title =
    changedFiles(opened.workspace, workspace).length > 0 ? 'Make these changes' : 'Change only the settings';
  const effect = outcome.ok ? 'Then the files build.' : 'Then the build still fails.';
  return {
    ...opened,
    // A warning that the edits leave in place is not what they are about.
    cause: solved ?? (opened.outcome.ok ? undefined : opened.explanations[0]),
    fix: { ...(taken ?? { title, effect, alsoChanges: [] }), workspace },
    label: 'My edits since these files were opened',
  };
}
