import { adviseOnLength, toLink } from '../../exchange/link.ts';
import type { Options } from '../arguments.ts';
import { loadBuild } from '../load.ts';

export function run(options: Options): number {
  const { workspace, notes } = loadBuild(options);
  const link = options.url + toLink(workspace);
  console.log(link);
  for (const note of notes) console.error(note);
  const advice = adviseOnLength(link.length);
  if (advice) console.error(advice.message);
  return 0;
}
