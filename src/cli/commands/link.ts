import { unreadFiles, withoutFiles } from '../../exchange/secrets/index.ts';
import { runFlux } from '../../flux/index.ts';
import { renderChart } from '../../helm/index.ts';
import { Builds, SHARING_QUERIES } from '../../project/builds/index.ts';
import type { Options } from '../arguments.ts';
import { readWanted } from '../expectation.ts';
import { loadBuild } from '../load.ts';
import { printLink, tell } from '../print-link.ts';

export function run(options: Options): number {
  const wanted = readWanted(options);
  const { workspace, notes, userPath } = loadBuild(options);
  for (const note of notes) tell(note);
  if (Object.keys(workspace.files).length === 0) throw new Error(`${userPath(workspace.dir)} has no kustomization.`);

  const refused = unreadFiles(workspace).filter(({ why }) => why === 'refused');
  for (const { path } of refused)
    tell(`${userPath(path)} is empty in the link: the load restrictor keeps kustomize from reading it.`);
  const { replacesSecrets } = options;
  const sent = { ...withoutFiles(workspace, refused), ...wanted };
  const copy = SHARING_QUERIES.sharedCopy(new Builds({ renderChart, runFlux }).build(sent), { replacesSecrets });
  printLink(copy, options, ({ file, field, line }) => {
    if (file !== undefined) return `${userPath(file)}:${line}`;
    return field === 'expectedOutput' ? `${options.expect}:${line}` : '--absent';
  });
  return 0;
}
