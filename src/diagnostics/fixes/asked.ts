// Which changes are the purpose of a fix, for a finding that has no question to say so.
import { allSteps, CLOSING_STEPS, sourceIn, statesOf } from '../../analysis/index.ts';
import { isTypoOf, memoize } from '../../base/index.ts';
import type { Trace } from '../../engine/index.ts';
import { pathIn } from '../../go/index.ts';
import type { FieldPath, Resource, Step, StepKind } from '../../model/index.ts';
import { inFile, textAt, type Span } from '../../yaml/index.ts';
import type { IsAsked, Mark } from '../finding.ts';
import { changesBetween } from './output-changes.ts';
import { widens } from './widening.ts';

/** What the marked fields become, and what the entry at the first mark does or did. */
export function askedAtMarks(marks: readonly Mark[], before: Trace): IsAsked {
  const spans = marks.flatMap(({ span }) => (span ? inFile(span) : []));
  const byEntry = askedByEntries(spans[0] ? entriesAt(spans[0], before) : [], before);
  const isMarked = (span: Span | undefined): boolean => !!span && spans.some((each) => overlap(each, inFile(span)));
  return (change, after) => {
    // No line of the user's asks to take a restriction away.
    if (!change.after && widens(change, { before, after })) return false;
    const isNewResource = !change.earlier && change.resource.node.span?.source.file === spans[0]?.source.file;
    const isAtMark = change.path.length > 0 && (isMarked(change.before?.span) || isMarked(change.before?.write?.span));
    return isNewResource || isAtMark || byEntry(change, after);
  };
}

/**
 * What these entries do once they are mended, and what they did before. A mended entry is a patch, or one of their
 * kind, that `before` does not have in the same words.
 */
function askedByEntries(entries: readonly Step[], before: Trace): IsAsked {
  const own = new Set(entries.map(wordsOf));
  const kinds = new Set(entries.flatMap(({ kind }): StepKind[] => [kind, 'patches']));
  const isEntry = (step: Step): boolean =>
    kinds.has(step.kind) && (own.has(wordsOf(step)) || !wordsIn(before).has(wordsOf(step)));
  const pathsOf = memoize((resource: Resource): FieldPath[] =>
    statesOf(resource)
      .filter(({ step, earlier }) => earlier && isEntry(step))
      .flatMap((state) => changesBetween(state.earlier, state).map(({ path }) => path)),
  );
  return ({ resource, earlier, path }) =>
    path.length > 0 && [resource, earlier].some((each) => each && pathsOf(each).some((other) => meet(path, other)));
}

/**
 * For a build that fails at these entries: all that they do once they work. They may delete only a resource that they
 * name, or misspell. `before` is the build without them.
 */
export function askedByFailingEntries(entries: readonly Step[], before: Trace): IsAsked {
  const byEntries = askedByEntries(entries, before);
  const texts = entries.flatMap(({ span, layer, subject }) => [
    textAt(span),
    sourceIn(before.workspace, pathIn(layer, subject))?.text ?? '',
  ]);
  const names = [...texts.join('\n').matchAll(/\bname["']?: *["']?([\w.:-]+)/g)].map(([, name = '']) => name);
  const deletes = texts.some((text) => text.includes('$patch'));
  const isNamed = (resource: Resource): boolean =>
    names.length === 0 ||
    statesOf(resource).some(({ id }) => names.some((name) => name === id.name || isTypoOf(name, id.name)));
  return (change, after) => {
    if (change.path.length > 0) return byEntries(change, after);
    return change.after !== undefined || (deletes && isNamed(change.resource));
  };
}

/** The steps that are written at a span, or that read its file as a patch. */
function entriesAt(span: Span, trace: Trace): Step[] {
  return entriesIn(trace).filter(
    (step) => overlap(inFile(step.span), span) || pathIn(step.layer, step.subject) === span.source.file,
  );
}

const entriesIn = memoize(({ layer }: Trace): Step[] =>
  allSteps(layer).filter(({ kind, inner }) => kind !== 'file' && !inner && !CLOSING_STEPS.includes(kind)),
);

const wordsIn = memoize((trace: Trace) => new Set(entriesIn(trace).map(wordsOf)));

/** The key of a step would not do: it counts inline patches, so it changes when an earlier one goes. */
function wordsOf({ layer, kind, span }: Step): string {
  return `${layer}\0${kind}\0${textAt(span).trim()}`;
}

function overlap(left: Span, right: Span): boolean {
  return left.source.file === right.source.file && left.start < right.end && right.start < left.end;
}

/** Whether one path leads into the other. Later steps can move an item, so an index meets any item. */
function meet(left: FieldPath, right: FieldPath): boolean {
  return left.every(
    (key, at) => at >= right.length || key === right[at] || typeof key === 'number' || typeof right[at] === 'number',
  );
}
