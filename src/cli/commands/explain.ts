import { explainResult } from '../../diagnostics/index.ts';
import { SecretMask } from '../../exchange/secrets/index.ts';
import { Builds } from '../../project/builds/index.ts';
import { applyFix } from '../apply-fix.ts';
import type { Options } from '../arguments.ts';
import { buildOnDisk, Disk } from '../disk.ts';
import { NO_MASK } from '../fix-changes.ts';
import { loadFolder } from '../load.ts';
import { printableExplanations } from '../printable-explanation.ts';
import { formatAppliedFix, formatExplanation, printable } from '../terminal-text.ts';

export function run(options: Options): number {
  // One for both, as a pipe can be read only once.
  const disk = new Disk(options);
  const loaded = loadFolder(options, 'in-place', disk);
  const { workspace, notes } = loaded;
  for (const note of notes) console.error(printable(note));
  const built = new Builds().build(workspace);
  const explanations = explainResult(workspace, built.result, built.builder);
  const result = buildOnDisk(options, disk);
  const fixed = explanations.flatMap(({ fixes }) => fixes.map((fix) => fix.workspace));
  const isMasking = options.replacesSecrets && (explanations.length > 0 || !result.ok);
  const mask = isMasking ? new SecretMask([workspace, ...fixed], built.result) : NO_MASK;
  const printed = printableExplanations(explanations, loaded, mask);
  if (options.apply !== undefined) {
    const fix = printed.flatMap(({ fixes }) => fixes)[options.apply - 1];
    if (!fix) throw new Error(`There is no fix ${options.apply}. To see the fixes, leave out --apply.`);
    console.log(formatAppliedFix(fix, applyFix(fixed[options.apply - 1]!, loaded)));
    return 0;
  }
  if (options.json) console.log(JSON.stringify(printed, undefined, 2));
  else {
    const paragraphs = printed.map(formatExplanation);
    if (!result.ok) paragraphs.push(`kustomize says: ${printable(mask.message(result.error.message))}`);
    console.log(paragraphs.join('\n\n') || 'The build passes, and no likely mistake was found.');
  }
  return result.ok ? 0 : 1;
}
