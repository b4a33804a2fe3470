// Puts a chart where kustomize looks for it.
import { quoted } from '../../base/index.ts';
import { limitError } from '../../exchange/archive/index.ts';
import type { MissingChart, UnpackedChart } from '../../exchange/charts/index.ts';
import { joinPath } from '../../go/index.ts';
import { chartRemote, exceededLimit } from '../../model/index.ts';
import { FileError } from './file-error.ts';
import type { Project } from './project.ts';

export interface AddedChart {
  fileCount: number;
  isReadOnly: boolean;
}

/**
 * One undo step, which overwrites nothing. A chart that has a `repo` is a copy of what is there, and so is read-only. Any
 * other chart is the user's own.
 */
export function addChart(project: Project, wanted: MissingChart, chart: UnpackedChart): AddedChart {
  const { folder } = wanted;
  const isReadOnly = wanted.repo !== '';
  const placed = Object.entries(chart.files).map(([path, content]) => [joinPath(folder, path), content] as const);
  project.replace('adding the chart', (current) => {
    if (project.kindOf(folder)) throw new FileError(`${quoted(folder)} is in the way. Rename or delete it first.`);
    const files = { ...current.files, ...Object.fromEntries(placed) };
    const limit = exceededLimit({ files });
    if (limit) throw limitError(limit);
    return {
      ...current,
      files,
      ...(isReadOnly && { remotes: [...(current.remotes ?? []), chartRemote(wanted, folder)] }),
    };
  });
  return { fileCount: placed.length, isReadOnly };
}
