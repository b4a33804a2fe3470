import { contentOf, stepTitle } from '../../../analysis/index.ts';
import { folderName, quoted } from '../../../base/index.ts';
import { attempt, firstState, lookUp } from '../../../engine/index.ts';
import type { Step } from '../../../model/index.ts';
import { appendItems, settingOf, textOf, verbatim, type Node } from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import { markCause, summaryOf } from './fields.ts';
import { originalName, originalNames, type Lint } from './lint.ts';
import { eventsOf, type OutputField, type TraceIndex } from './trace-index.ts';

interface StaleCopy {
  readonly step: Step;
  readonly source: string;
  readonly copied: Node;
  readonly now: Node;
  readonly copies: readonly OutputField[];
  readonly isSecret: boolean;
}

export function replacementTooEarly(traceIndex: TraceIndex): Lint[] {
  return traceIndex.runsOf('replacements').flatMap((runs) => {
    const [stale] = runs.flatMap((step) => staleCopyOf(traceIndex, step) ?? []);
    if (!stale) return [];
    const { step, source, copied, now, copies, isSecret } = stale;
    const later = now.write?.step;
    const { top } = traceIndex;
    const isAtTheEnd = later?.kind === 'hash' || later?.kind === 'nameReferences' || later?.kind === 'vars';
    const targets = originalNames(copies.map(({ resource }) => resource));
    return {
      code: 'replacement-too-early',
      facts: [step.key],
      title: `A replacement in ${folderName(step.layer)} copies ${source} to the ${targets} before it changes`,
      details: [
        !isSecret && `The copy stays ${quoted(summaryOf(copied))}, while the source ends as ${quoted(summaryOf(now))}.`,
        `A replacement runs once, in its own layer${later ? `, and the ${stepTitle(later)} in ${folderName(later.layer)} comes after it` : ''}.`,
      ],
      help: isAtTheEnd
        ? 'Hashes, name references and vars come after every replacement. List the target field as a `nameReference` or `varReference` under `configurations`, or turn the hash off.'
        : 'Run the replacement after the change: at the end of `replacements` in the overlay, or in a component that the overlay lists.',
      marks: [mark(step, 'copies the value as it is here'), markCause(now, 'changes it later')],
      propose: () => [
        !isAtTheEnd && {
          title: `Run the replacement again in ${folderName(top.dir)}`,
          edits: appendItems(top.node, 'replacements', [verbatim(step.node)]),
        },
      ],
    };
  });
}

function staleCopyOf(traceIndex: TraceIndex, step: Step): StaleCopy | undefined {
  const [event] = eventsOf(step, 'copied');
  const copies = traceIndex.writtenBy(step).filter(({ node }) => node.write?.because);
  if (!event || copies.length === 0) return undefined;
  const { source, path, value: copied } = event;
  const first = firstState(source);
  // A base that is used twice gives two resources, and the copy may be right for one of them.
  const values = traceIndex
    .everNamed(source.id.name)
    .filter((final) => firstState(final).step === first.step && firstState(final).node.span === first.node.span)
    .map((final) => attempt(() => lookUp(final.node, path)))
    .flatMap((found) => (found.ok && found.value ? [found.value] : []));
  const partOf = partReader(step);
  const [now] = values;
  // A replacement may write to its own source.
  if (!now || values.some((value) => value.write?.step === step || partOf(value) === partOf(copied))) return undefined;
  const what = `${quoted(path.join('.'))} of the ${originalName(source)}`;
  return { step, source: what, copied, now, copies, isSecret: source.id.kind === 'Secret' };
}

/** Gives as much of a source's value as the replacement copies. */
function partReader({ node }: Step): (value: Node) => string | undefined {
  const options = settingOf(settingOf(node, 'source')?.value, 'options')?.value;
  const delimiter = textOf(settingOf(options, 'delimiter')?.value);
  const index = Number(textOf(settingOf(options, 'index')?.value));
  return delimiter === '' ? contentOf : (value) => textOf(value).split(delimiter)[index];
}
