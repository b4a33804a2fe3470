import { explain } from '../../insight/explain.ts';
import type { Options } from '../arguments.ts';
import { buildOnDisk } from '../disk.ts';
import { loadFolder } from '../load.ts';
import { formatReport } from '../report-text.ts';
import { reportOf } from '../report.ts';

export function run(options: Options): number {
  const loaded = loadFolder(options, 'in-place');
  for (const note of loaded.notes) console.error(note);
  const reports = explain(loaded.workspace).map((explanation) => reportOf(explanation, loaded));
  const result = buildOnDisk(options);
  if (options.json) console.log(JSON.stringify(reports, undefined, 2));
  else {
    const paragraphs = reports.map(formatReport);
    if (!result.ok) paragraphs.push(`kustomize says: ${result.error.message}`);
    console.log(paragraphs.join('\n\n') || 'The build passes, and nothing in it is surprising.');
  }
  return result.ok ? 0 : 1;
}
