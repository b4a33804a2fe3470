import { findSecrets, replaceSecrets } from '../../exchange/export/secrets.ts';
import { adviseOnLength, toLink } from '../../exchange/link.ts';
import type { Options } from '../arguments.ts';
import { loadBuild } from '../load.ts';
import { printable } from '../report-text.ts';

const HELD = 'Anyone who has this link can read these secret values. Add --replace-secrets to send stand-ins.';
const REPLACED = 'The link has stand-ins for these secret values. Your own files have not changed.';

export function run(options: Options): number {
  const { workspace, notes, userPath } = loadBuild(options);
  for (const note of notes) console.error(note);
  if (Object.keys(workspace.files).length === 0) throw new Error(`${userPath(workspace.dir)} has no kustomization.`);
  const link = options.url + toLink(options.replacesSecrets ? replaceSecrets(workspace) : workspace);
  console.log(link);
  const secrets = findSecrets(workspace).map(({ file = '', line, what }) => `  ${userPath(file)}:${line}: ${what}`);
  if (secrets.length > 0) {
    console.error(options.replacesSecrets ? REPLACED : HELD);
    for (const secret of secrets) console.error(printable(secret));
  }
  const advice = adviseOnLength(link.length);
  if (advice) console.error(advice.message);
  return 0;
}
