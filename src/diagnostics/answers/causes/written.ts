// A line gives the field another value than the one that is wanted. The value may be made of several lines.
import { fileAndLine, statesOf, withAnyHash, withoutHash, type Edit } from '../../../analysis/index.ts';
import { quoted, sentence } from '../../../base/index.ts';
import { splitImage } from '../../../engine/index.ts';
import type { Step } from '../../../model/index.ts';
import {
  inFile,
  removeNodes,
  replaceValue,
  setField,
  textAt,
  textOf,
  writtenAt,
  type Span,
} from '../../../yaml/index.ts';
import { mark, told, type Proposal } from '../../finding.ts';
import { entryOf, setting } from '../../inputs.ts';
import { EVIDENCE, type Cause, type ResourceFact } from '../cause.ts';
import { changeOptions, reorderEntry } from '../edits/entries.ts';
import { decodedBase64, respell, substitute, valueOf } from '../edits/values.ts';
import { ancestorsOf, spanBehind } from '../history.ts';
import type { BuildOutline } from '../outline.ts';
import { stepName, valueName } from '../words.ts';
import { copiedWrongly } from './copied.ts';

/** A text of the user's that is a part of the value, and what it would have to be. */
interface Contribution {
  readonly span: Span;
  readonly step: Step | undefined;
  readonly from: string;
  readonly to: string;
  readonly edits: readonly Edit[];
}

export function written(outline: BuildOutline, fact: ResourceFact): Cause[] {
  const { kind, actual } = fact;
  if (kind !== 'value' || !actual) return [];
  const last = actual.write?.step;
  const parts = contributionsTo(fact);
  const causes = parts.map((part, at): Cause => {
    const { span, step } = part;
    const isWhole = part.from === textOf(actual) || actual.kind !== 'scalar';
    const gives = isWhole ? `sets ${valueName(fact, actual)}` : 'gives the part that differs';
    return {
      code: 'value-differs',
      // The closer a text is to what it would have to be, the likelier it is a slip.
      evidence: EVIDENCE.written + sameness(part) / 2 - at / 100,
      reason: `${fileAndLine(span)} ${isWhole ? 'says so' : gives}`,
      story: [
        told(span, `${fileAndLine(span)} ${gives}`),
        last && last !== step && told(spanBehind(actual), laterStep(last, fact)),
      ],
      marks: [
        mark({ span }, gives),
        ...(last && last !== step ? [mark({ span: spanBehind(actual) }, 'writes it here')] : []),
      ],
      propose: () => [proposalFor(fact, part)],
    };
  });
  return [
    ...causes,
    ...partsLeftOut(outline, fact),
    ...copiedWrongly(outline, fact),
    ...(parts.length > 0 ? [] : lastWrite(outline, fact)),
  ];
}

export function giveWantedValue(fact: ResourceFact): Proposal[] {
  return fact.kind === 'value' ? contributionsTo(fact).map((part) => proposalFor(fact, part)) : [];
}

function proposalFor(fact: ResourceFact, { span, to, edits }: Contribution): Proposal {
  const shown = valueName(fact, fact.wanted?.kind === 'scalar' ? { ...fact.wanted, value: to } : fact.wanted);
  return { title: `Write ${shown === 'a value' ? 'the expected value' : shown} at ${fileAndLine(span)}`, edits };
}

function laterStep(step: Step, fact: ResourceFact): string {
  const result = valueName(fact, fact.actual);
  if (step.kind === 'nameReferences') return `this field names that resource, so it follows and becomes ${result}`;
  if (step.kind === 'hash') return `then the name gets its hash, and becomes ${result}`;
  if (step.kind === 'vars') return `then a var is filled in, which gives ${result}`;
  return `then ${stepName(step)} ${step.kind === 'replacements' ? 'copies it here, which gives' : 'makes it'} ${result}`;
}

function contributionsTo(fact: ResourceFact): Contribution[] {
  const { actual, wanted } = fact;
  if (!actual || !wanted) return [];
  const ancestors = ancestorsOf(actual);
  const [has, wants] = [actual, wanted].map((node) => withAnyHash(textOf(node))) as [string, string];
  if (actual.kind !== 'scalar' || wanted.kind !== 'scalar' || has === wants) {
    const own = ancestors.find(
      ({ node, span }) =>
        textOf(node) === textOf(actual) &&
        textOf(writtenAt({ span })?.node) === textOf(node) &&
        node.kind === writtenAt({ span })?.node.kind,
    );
    const edits = replaceValue(writtenAt(own)?.node, valueOf(wanted));
    return own?.span ? [{ span: own.span, step: own.step, from: textOf(actual), to: textOf(wanted), edits }] : [];
  }
  const pairs = [[has, wants] as const, ...decodedPair(fact)];
  const spans = new Map(
    ancestors.flatMap(({ span, step }) => (span ? [[keyOfSpan(span), { span, step }] as const] : [])),
  );
  return [...spans.values()].flatMap(({ span, step }) => {
    const found = pairs.flatMap(([now, then]) => textsAt(span).flatMap((from) => substitute(now, then, from) ?? []))[0];
    if (!found) return [];
    const { from, to } = differingLines(found);
    const node = writtenAt({ span })?.node;
    const isAll = node?.kind === 'scalar' && node.value === has && from === has;
    const edits = isAll ? replaceValue(node, valueOf(wanted)) : respell(span, from, to);
    return edits.length > 0 ? [{ span: from === found.from ? span : narrowed(span, from), step, from, to, edits }] : [];
  });
}

function keyOfSpan(span: Span): string {
  const { source, start } = inFile(span);
  return `${source.file}:${start}`;
}

/** A generator writes the values of a Secret as base64. */
function decodedPair({ resource, actual, wanted }: ResourceFact): (readonly [string, string])[] {
  const [has, wants] = [actual, wanted].map((node) =>
    resource.id.kind === 'Secret' ? decodedBase64(textOf(node)) : undefined,
  );
  return has === undefined || wants === undefined ? [] : [[has, wants]];
}

/** What the text at a span can give to a value: all of it, what follows the `=` of a literal, or a part of an image. */
function textsAt(span: Span): string[] {
  const node = writtenAt({ span })?.node;
  const text = node?.kind === 'scalar' ? node.value : textAt(span);
  const value = text.slice(text.indexOf('=') + 1);
  const { name, tag } = splitImage(text);
  return [
    ...new Set([text, value, value.replace(/^(["'])(.*)\1$/, '$2'), name, tag, ...text.split(/\$\([^)]*\)/)]),
  ].filter(Boolean);
}

/** Of a long text in which one line differs, that line. */
function differingLines(change: { from: string; to: string }): { from: string; to: string } {
  const [old, now] = [change.from.split('\n'), change.to.split('\n')];
  const differing = old.flatMap((line, at) =>
    line === now[at] ? [] : { from: line.trim(), to: now[at]?.trim() ?? '' },
  );
  const [only] = differing;
  const isUnique = only && only.from !== only.to && change.from.split(only.from).length === 2;
  return old.length > 1 && old.length === now.length && differing.length === 1 && isUnique ? only : change;
}

function narrowed(span: Span, text: string): Span {
  const at = textAt(span).indexOf(text);
  return at < 0 ? span : { ...span, start: span.start + at, end: span.start + at + text.length };
}

/** From 0 to 1: how much of the start and the end of the two texts is the same. */
function sameness({ from, to }: Contribution): number {
  const shortest = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shortest && from[head] === to[head]) head++;
  while (head + tail < shortest && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  return (head + tail) / Math.max(1, from.length, to.length);
}

/** An entry of `images` that has changed the image, but sets too few of its parts or too many. */
function partsLeftOut(outline: BuildOutline, fact: ResourceFact): Cause[] {
  const step = ancestorsOf(fact.actual!).find((each) => each.step?.kind === 'images')?.step;
  if (!step) return [];
  const entry = entryOf(step);
  const [has, wants] = [splitImage(textOf(fact.actual)), splitImage(textOf(fact.wanted))];
  const parts = (
    [
      ['newName', 'name'],
      ['newTag', 'tag'],
      ['digest', 'digest'],
    ] as const
  ).filter(([, part]) => has[part] !== wants[part]);
  const [lacking, extra] = [
    parts.filter(([key, part]) => !setting(entry, key) && wants[part]),
    parts.filter(([key, part]) => setting(entry, key) && !wants[part]),
  ];
  if (lacking.length + extra.length === 0) return [];
  const faults = [...lacking.map(([key]) => `no \`${key}\``), ...extra.map(([key]) => `\`${key}\``)].join(' and ');
  return [
    {
      code: 'value-differs',
      evidence: EVIDENCE.busyRequest + 0.2,
      reason: `its entry of ${stepName(step)} has ${faults}`,
      story: [told(step.span, `${stepName(step)} makes the image ${valueName(fact, fact.actual)}`)],
      details: [extra.length > 0 && 'kustomize writes both `newTag` and `digest` if an entry has both.'],
      marks: [mark(setting(entry, extra[0]?.[0] ?? '') ?? entry, `has ${faults}`)],
      propose: () => [
        {
          title: sentence(
            [
              ...lacking.map(([key, part]) => `set ${quoted(`${key}: ${wants[part]}`)}`),
              ...extra.map(([key]) => `remove \`${key}\``),
            ].join(' and '),
          ),
          edits: [
            ...lacking.flatMap(([key, part]) => setField(entry, key, wants[part])),
            ...removeNodes(...extra.map(([key]) => setting(entry, key))),
          ],
        },
        ...reorderEntry(outline, step),
      ],
    },
  ];
}

/** No one text can be changed to give the value, so we name the last write. */
function lastWrite(outline: BuildOutline, fact: ResourceFact): Cause[] {
  const span = spanBehind(fact.actual);
  const steps = statesOf(fact.resource).flatMap(({ step }) => (step.kind.endsWith('Generator') ? step : []));
  const lacksHash = fact.path.join('.') === 'metadata.name' && withoutHash(textOf(fact.wanted)) === textOf(fact.actual);
  const option = steps
    .flatMap((step) => [setting(entryOf(step), 'options'), setting(outline.layerOf(step).node, 'generatorOptions')])
    .map((options) => setting(options, 'disableNameSuffixHash'))
    .find((node) => textOf(node) === 'true');
  const at = lacksHash ? (option?.span ?? steps[0]?.span ?? span) : span;
  const reason =
    lacksHash && option
      ? `\`disableNameSuffixHash\` at ${fileAndLine(at)} turns the hash off`
      : lacksHash
        ? 'only a resource that a generator makes gets a hash'
        : `${fileAndLine(at)} says so`;
  return [
    {
      code: 'value-differs',
      evidence: lacksHash && option ? EVIDENCE.lost : EVIDENCE.written - 0.2,
      reason,
      story: [told(span, `${fileAndLine(span)} sets ${valueName(fact, fact.actual)}`), lacksHash && told(at, reason)],
      marks: [mark({ span: at }, lacksHash ? 'gives no hash' : 'sets it')],
      propose: () => steps.flatMap((step) => changeOptions(outline, step)),
    },
  ];
}
