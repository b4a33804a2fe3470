// The copy of a workspace that goes to other people, and whether it still shows what the original shows.
import { questionStatuses } from '../../analysis/index.ts';
import { listed, quoted } from '../../base/index.ts';
import { lintsIn } from '../../diagnostics/index.ts';
import { traceOf, type Engine } from '../../engine/index.ts';
import { withoutLocalFields, type Workspace } from '../../model/index.ts';
import { placeOf } from '../../yaml/index.ts';
import { verdictOf } from '../verdict/verdict.ts';
import { describeVerdict } from '../verdict/words.ts';
import { SecretReplacer, type FoundSecret } from './replace.ts';
import { unreadFiles, withoutFiles, type ServedWorkspace, type UnreadFile } from './unread-files.ts';

export interface SharingChoices {
  replacesSecrets: boolean;
  /** The `id` of each secret that the user has unticked. */
  keptSecrets: number[];
  /** The paths of the unread files that the user has ticked. */
  includedFiles: string[];
  /** For a link that was edited: whether it shows what changed. Default: it does. */
  sendsEdits?: boolean;
  /** Whether that includes the removed lines and files. Default: it does not. */
  sendsRemoved?: boolean;
}

export interface SharedCopy {
  workspace: Workspace;
  /** The files as they were opened, with the same stand-ins. */
  opened?: Workspace;
  secrets: FoundSecret[];
  /** Only a served folder has any. */
  unreadFiles: UnreadFile[];
  /** Sentences on how the copy's error, findings or verdict differ from the original's. */
  differences: string[];
  /** Whether the files came from a link, and have edits to show. */
  hasEdits?: boolean;
}

/** With no choices given, everything is replaced and every unread file is left out. */
export function sharedCopy(
  workspace: ServedWorkspace,
  {
    replacesSecrets = true,
    keptSecrets = [],
    includedFiles = [],
    opened: givenOpened,
    listsOpened = true,
  }: Partial<SharingChoices> & { opened?: ServedWorkspace; listsOpened?: boolean } = {},
  engine: Engine,
): SharedCopy {
  const { isServedFolder, ...original } = withoutLocalFields(workspace);
  const opened = givenOpened && withoutLocalFields(givenOpened);
  const included = new Set(includedFiles);
  const unread = isServedFolder ? unreadFiles(original) : [];
  const leftOut = unread.filter(({ path }) => !included.has(path));
  const sent = withoutFiles(original, leftOut);

  let sentOpened: Workspace | undefined;
  if (opened) {
    const { isServedFolder: _, ...before } = opened;
    // A file that was unread at first, and that the user has listed since, is sent anyway.
    const isUnsent = ({ path }: UnreadFile) => !Object.hasOwn(sent.files, path) || sent.files[path] === '';
    sentOpened = withoutFiles(before, isServedFolder ? unreadFiles(before).filter(isUnsent) : []);
  }

  const replacer = new SecretReplacer(opened ? [original, opened] : [original], engine);
  const copyOf = (each: Workspace) => (replacesSecrets ? replacer.replace(each, keptSecrets) : each);
  const copy = copyOf(sent);
  return {
    workspace: copy,
    opened: sentOpened && copyOf(sentOpened),
    secrets: replacer.list(sentOpened && listsOpened ? [sent, sentOpened] : [sent]),
    unreadFiles: unread,
    differences: copy === original ? [] : differencesBetween(original, copy, engine, leftOut.length > 0),
  };
}

/** Texts that go out beside the copy, such as what a person adds to a reply, with stand-ins for the same secrets. */
export function withoutSecrets(
  texts: string[],
  workspace: Workspace,
  { keptSecrets, opened }: Pick<SharingChoices, 'keptSecrets'> & { opened?: Workspace },
  engine: Engine,
): string[] {
  const replacer = new SecretReplacer(opened ? [workspace, opened] : [workspace], engine);
  // Stand-ins are numbered as they are first used, so this gives them the numbers that they have in the copy.
  replacer.replace(workspace, keptSecrets);
  return texts.map((text) => replacer.replaceInText(text, keptSecrets));
}

function differencesBetween(original: Workspace, copy: Workspace, engine: Engine, lacksFiles: boolean): string[] {
  const [before, after] = [outcomeOf(original, engine), outcomeOf(copy, engine)];
  const differences: string[] = [];
  if (before.error !== after.error) {
    if (after.error === undefined) differences.push('The copy builds, but your files do not.');
    else if (before.error === undefined) differences.push('The copy fails to build, but your files build.');
    else differences.push('The copy fails with a different error than your files.');
  } else {
    const codesOnlyIn = (these: typeof before, those: typeof before) =>
      [...new Set(without(these.findings, those.findings).map(({ code }) => code))]
        .filter((code) => !(lacksFiles && code === 'unused-file'))
        .map(quoted);
    const [lost, gained] = [codesOnlyIn(before, after), codesOnlyIn(after, before)];
    if (lost.length > 0) differences.push(`The copy does not show the finding ${listed(lost)}, which your files show.`);
    if (gained.length > 0) differences.push(`The copy shows the finding ${listed(gained)}, which your files do not.`);
  }
  if (before.error === after.error && before.met !== after.met)
    differences.push('The copy does not meet the same questions as your files do.');
  if (before.verdict && after.verdict && before.verdict.kind !== after.verdict.kind) {
    const [was, is] = [before.verdict, after.verdict].map((verdict) => describeVerdict(verdict).headline);
    differences.push(`The verdict of the copy is “${is}”, but that of your files is “${was}”.`);
  }
  return differences;
}

/** Compared by code and file. Lines can move, as a value over several lines has a stand-in of one line. */
function outcomeOf(workspace: Workspace, engine: Engine) {
  const result = engine.build(workspace);
  const trace = { ...traceOf(result), workspace };
  const { cause, span } = trace.failure ?? {};
  // A file's name can hold a secret, so it is known by its position.
  const readPaths = [...trace.inputs.entries.keys()];
  const fileAt = (at: typeof span) => (at ? readPaths.indexOf(`/${placeOf(at).file}`) : -1);
  return {
    error: cause && [cause.code, cause.code === 'yaml' ? cause.problem.code : '', fileAt(span)].join(),
    findings: lintsIn(trace).map(({ code, marks }) => ({ code, file: fileAt(marks[0]?.span) })),
    met: questionStatuses(workspace, result)
      .map(({ isMet }) => isMet)
      .join(),
    verdict: verdictOf(workspace, engine, []),
  };
}

function without<Finding extends { code: string; file: number }>(these: Finding[], those: Finding[]): Finding[] {
  const others = new Set(those.map(({ code, file }) => `${code} ${file}`));
  return these.filter(({ code, file }) => !others.has(`${code} ${file}`));
}
