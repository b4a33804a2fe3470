import { adviseOnLength, toLink } from '../../exchange/index.ts';
import { unreadFiles, withoutFiles } from '../../exchange/secrets/index.ts';
import { Builds, SHARING_QUERIES } from '../../project/builds/index.ts';
import type { Options } from '../arguments.ts';
import { readWanted } from '../expectation.ts';
import { loadBuild } from '../load.ts';
import { printable } from '../terminal-text.ts';

const HELD = 'Anyone who has this link can read these secret values:';
const REPLACED = 'The link has stand-ins for these secret values. To send the values, add --no-replace-secrets.';

export function run(options: Options): number {
  const wanted = readWanted(options);
  const { workspace, notes, userPath } = loadBuild(options);
  const tell = (text: string) => console.error(printable(text));
  for (const note of notes) tell(note);
  if (Object.keys(workspace.files).length === 0) throw new Error(`${userPath(workspace.dir)} has no kustomization.`);

  const refused = unreadFiles(workspace).filter(({ why }) => why === 'refused');
  for (const { path } of refused)
    tell(`${userPath(path)} is empty in the link: the load restrictor keeps kustomize from reading it.`);
  const { replacesSecrets } = options;
  const sent = { ...withoutFiles(workspace, refused), ...wanted };
  const copy = SHARING_QUERIES.sharedCopy(new Builds().build(sent), { replacesSecrets });
  if (copy.secrets.length > 0) tell(replacesSecrets ? REPLACED : HELD);
  for (const { file, field, line, what, isSuspected } of copy.secrets) {
    const inOption = field === 'expectedOutput' ? `${options.expect}:${line}` : '--absent';
    tell(
      `  ${file === undefined ? inOption : `${userPath(file)}:${line}`}: ${what}${isSuspected ? ' (suspected)' : ''}`,
    );
  }
  for (const difference of copy.differences) tell(difference);

  const link = options.url + toLink(copy.workspace);
  console.log(link);
  const advice = adviseOnLength(link.length);
  if (advice) tell(advice.message);
  return 0;
}
