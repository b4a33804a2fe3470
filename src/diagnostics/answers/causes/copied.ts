// A replacement wrote the field, but read its source too early, read another field, or changed another part.
import { fileAndLine, kindAndName, statesOf, withAnyHash } from '../../../analysis/index.ts';
import { quoted } from '../../../base/index.ts';
import { firstState } from '../../../engine/index.ts';
import type { Step } from '../../../model/index.ts';
import { nodesIn, replaceValue, textOf, writtenAt, type Node, type Span } from '../../../yaml/index.ts';
import { mark, told } from '../../finding.ts';
import { entryOf, holderOf, setting, targetsOf } from '../../inputs.ts';
import { EVIDENCE, type Cause, type ResourceFact } from '../cause.ts';
import { moveEntry, reorderEntry } from '../edits/entries.ts';
import { changeParts, copyConstant, moveTarget, otherSources } from '../edits/replacements.ts';
import { decodedBase64, putField, substitute, valueOf } from '../edits/values.ts';
import { spanBehind } from '../history.ts';
import type { BuildOutline } from '../outline.ts';
import { stepName, valueName } from '../words.ts';

export function copiedWrongly(outline: BuildOutline, fact: ResourceFact): Cause[] {
  const [has, wants] = [textOf(fact.actual), textOf(fact.wanted)];
  const writes = [];
  for (let node: Node | undefined = fact.actual; node; node = node.write?.replaced)
    if (node.write?.step.kind === 'replacements') writes.push(node.write);
  return writes.slice(0, 3).flatMap(({ step, span, replaced, because }): Cause[] => {
    const target = holderOf(targetsOf(step), span);
    const copied = step.events.find((event) => event.kind === 'copied');
    const [source, value] = [setting(entryOf(step), 'source'), textOf(because?.[0])];
    const needed = substitute(withAnyHash(has), withAnyHash(wants), value)?.to ?? wants;
    if (!target) return [];
    if (has === wants) return [copiedAsOtherType(fact, step, span, replaced)];
    const reads =
      copied &&
      told(
        source?.span,
        `${stepName(step)} reads ${valueName(fact, because?.[0])} from the ${kindAndName(copied.source.id)}`,
      );
    const later = copied && changedLater(outline, copied.value, wants);
    const early: Cause | undefined = later && {
      code: 'runs-too-early',
      evidence: EVIDENCE.lost,
      reason: `${stepName(step)} reads its source before ${stepName(later)} changes it`,
      story: [reads, told(later.span, `${stepName(later)} changes that value later, and the copy does not follow`)],
      marks: [mark(source, 'reads it too early'), mark(later, 'changes it later'), mark({ span }, 'writes it here')],
      propose: () => {
        const layers = outline.layersOf(fact.resource).toReversed();
        return [
          ...moveEntry(outline, step, layers),
          ...layers.slice(0, 2).map((layer) => moveTarget(step, target, layer)),
          ...reorderEntry(outline, step),
        ];
      },
    };
    const elsewhere = otherSources(outline, step, needed).map(({ node, resource, path, proposal }): Cause => ({
      code: 'value-differs',
      evidence: EVIDENCE.nearMiss,
      reason: `${stepName(step)} reads another field`,
      story: [reads, told(node.span, `the expected value is in ${quoted(path)} of the ${kindAndName(resource.id)}`)],
      marks: [mark(node, 'reads another field'), mark({ span }, 'writes it here')],
      propose: () => [proposal],
    }));
    const options = setting(target, 'options');
    const ignored = step.events.find((event) => event.kind === 'option-ignored');
    const isInWanted = value !== '' && wants.includes(value);
    const part: Cause = {
      code: 'value-differs',
      evidence: isInWanted ? EVIDENCE.nearMiss : EVIDENCE.written - 0.1,
      reason: `${stepName(step)} ${setting(options, 'delimiter') && !ignored ? 'writes to another part of it' : 'overwrites all of it'}`,
      story: [
        reads,
        told(
          span,
          `its target at ${fileAndLine(span)} finds ${valueName(fact, replaced)}, and makes it ${valueName(fact, fact.actual)}`,
        ),
      ],
      details: [
        ignored?.why === 'inside-text' &&
          '`delimiter` and `index` are ignored inside YAML or JSON that a string holds.',
      ],
      marks: [
        mark(setting(options, 'index') ?? options ?? { span }, 'chooses the part'),
        mark(setting(options, 'delimiter') ?? { span }, 'writes it here'),
      ],
      propose: () => [
        ...changeParts(target, textOf(replaced)),
        ...reorderEntry(outline, step),
        ...wholeValues(textOf(replaced), wants).map((text) => copyConstant(step, target, text)),
      ],
    };
    const whole = textOf(copied?.value);
    const encoded: Cause | false = copied?.source.id.kind === 'Secret' &&
      decodedBase64(whole) === needed && {
        code: 'value-differs',
        evidence: EVIDENCE.lost,
        reason: `${stepName(step)} copies the base64 of a Secret`,
        story: [told(source?.span, `${stepName(step)} reads the \`data\` of the ${kindAndName(copied.source.id)}`)],
        details: ['A replacement cannot decode base64. Read the value from a ConfigMap, or from `stringData`.'],
        marks: [mark(setting(source, 'fieldPath') ?? source, 'is base64'), mark({ span }, 'writes it here')],
        propose: () => [],
      };
    const ofSource: Cause | false = whole !== needed &&
      whole.includes(needed) && {
        code: 'value-differs',
        evidence: EVIDENCE.nearMiss,
        reason: `${stepName(step)} reads another part of its source`,
        story: [reads],
        marks: [
          mark(setting(setting(source, 'options'), 'index') ?? source, 'chooses the part'),
          mark(setting(setting(source, 'options'), 'delimiter'), 'splits the source'),
        ],
        propose: () => changeParts(source, whole),
      };
    return [early, ...elsewhere, ofSource, encoded || part].filter((cause) => !!cause);
  });
}

/** A replacement keeps the type of the field. A field that it creates gets the type that its text looks like. */
function copiedAsOtherType(fact: ResourceFact, step: Step, span: Span, replaced: Node | undefined): Cause {
  const { node, step: maker } = firstState(fact.resource);
  const old = replaced?.write?.step === step ? undefined : spanBehind(replaced);
  const reason = old
    ? `a replacement keeps the type that ${fileAndLine(old)} has`
    : 'a field that a replacement creates gets the type that its text looks like';
  return {
    code: 'value-differs',
    evidence: EVIDENCE.lost,
    reason,
    story: [told(span, `${stepName(step)} copies the expected text`), told(old ?? span, `but ${reason}`)],
    marks: [mark({ span: old }, 'has another type'), mark({ span }, 'writes it here')],
    propose: () => [
      {
        title: 'Give the field a first value of the expected type',
        edits: old
          ? replaceValue(writtenAt({ span: old })?.node, valueOf(fact.wanted!))
          : maker.kind === 'file'
            ? putField(node, fact, valueOf(fact.wanted!), false)
            : [],
      },
    ],
  };
}

/** The wanted text, or for a value inside embedded YAML, the value on the line that differs. */
function wholeValues(old: string, wants: string): string[] {
  const lines = wants.split('\n').filter((line) => !old.includes(line));
  return [...new Set([...lines.slice(0, 1).map((line) => line.replace(/^.*?: +/, '')), wants])];
}

/** The step that later changes a source so that it fits the wanted value. */
function changedLater({ trace }: BuildOutline, source: Node, wants: string): Step | undefined {
  for (const { resource } of trace.output) {
    if (!statesOf(resource).some(({ node }) => nodesIn(node).includes(source))) continue;
    for (const final of nodesIn(resource.node)) {
      if (
        final.kind !== 'scalar' ||
        final.value === textOf(source) ||
        !withAnyHash(wants).includes(withAnyHash(final.value))
      )
        continue;
      for (let node: Node | undefined = final; node; node = node.write?.replaced)
        if (node.write?.replaced === source) return node.write.step;
    }
  }
  return undefined;
}
