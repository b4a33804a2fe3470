// What a replacement or a var did with its value.
import { counted, folderName, listed, quoted, sentence } from '../../base/index.ts';
import { firstState, type Trace } from '../../engine/index.ts';
import { idOfNode } from '../../model/index.ts';
import { textOf } from '../../yaml/index.ts';
import { fileAndLine, kindAndName } from '../names-in-words.ts';
import { formatPath } from '../short-text.ts';
import { decisionsIn, type Decision } from './decisions.ts';
import { causeOf, labelled, nameOfDocument, stepAt, typeName, valueIn, type Story } from './story.ts';
import { tellVarMisspelt } from './var-mistakes.ts';

export function tellFieldNotFound({ step, target, path }: Decision<'field-not-found'>): Story {
  return {
    title: `The replacement finds no ${quoted(path.value)} in ${nameOfDocument(target)}`,
    marks: [labelled(path.span, 'leads to no field')],
    sentences: [
      labelled(path.span, `${sentence(stepAt(step, path.span))} writes to ${quoted(path.value)}.`),
      labelled(
        causeOf(target),
        `${sentence(nameOfDocument(target))} from ${fileAndLine(causeOf(target))} has no such field. This release then writes nothing, and newer ones fail.`,
      ),
    ],
  };
}

/** Whether the values of this step may be secret, by where it reads or writes them. */
function kindOfValues({ step, target }: Decision<'index-outside' | 'type-changed'>): string {
  const isFromSecret = step.events.some((event) => event.kind === 'copied' && event.source.id.kind === 'Secret');
  return isFromSecret ? 'Secret' : idOfNode(target).kind;
}

export function tellIndexOutside(decision: Decision<'index-outside'>): Story {
  const { target, path, old, written, options, parts } = decision;
  const kind = kindOfValues(decision);
  const { index, delimiter } = options;
  const span = index.span ?? path.span;
  const isNew = textOf(old) === '';
  const where = Number(index.value) < 0 ? 'in front' : 'at the end';
  const has = isNew
    ? `${sentence(nameOfDocument(target))} has no value in ${quoted(path.value)} yet.`
    : `${fileAndLine(causeOf(old))} has ${valueIn(kind, old)}, which is ${counted(parts, 'part')} when it is split at ${quoted(delimiter.value)}. The first part has the index 0.`;
  return {
    title: `${quoted(`index: ${index.value}`)} names no part of ${quoted(path.value)} in ${nameOfDocument(target)}`,
    marks: [
      labelled(span, `adds a part ${where}`),
      labelled(causeOf(old), isNew ? 'is empty' : `has ${counted(parts, 'part')}`),
    ],
    sentences: [
      labelled(causeOf(old), has),
      labelled(
        span,
        `${fileAndLine(span)} asks for part ${index.value}, so kustomize replaces nothing and adds the value ${where}. That gives ${valueIn(kind, written)}.`,
      ),
    ],
  };
}

export function tellTypeChanged(decision: Decision<'type-changed'>): Story {
  const { step, target, path, old, written, source } = decision;
  const [from, to] = [decision.from, decision.to].map(typeName);
  const result =
    source.kind !== 'scalar'
      ? `That field holds a single value, so it gets only the text of the source, and ${from} has none.`
      : old.tag === ''
        ? `That field gets its type from how its text looks, so it becomes ${to}.`
        : `That field is ${to} at ${fileAndLine(causeOf(old))}, and keeps its type.`;
  return {
    title: `The replacement copies ${from} into ${quoted(path.value)} of ${nameOfDocument(target)}, where it becomes ${to}`,
    marks: [labelled(path.span, `becomes ${to}`), labelled(causeOf(source), `is ${from}`)],
    sentences: [
      labelled(causeOf(source), `The source at ${fileAndLine(causeOf(source))} is ${from}.`),
      labelled(
        path.span,
        `${sentence(stepAt(step, path.span))} writes ${valueIn(kindOfValues(decision), written)} to ${quoted(path.value)}. ${result}`,
      ),
    ],
  };
}

export function tellCopiedTooEarly({ step, source, path, copied, now, holders }: Decision<'copied-too-early'>): Story {
  const { id } = firstState(source);
  const what = `${quoted(path.join('.'))} of the ${kindAndName(id)}`;
  const targets = listed([...new Set(holders.map((each) => kindAndName(firstState(each).id)))], 4);
  const later = causeOf(now);
  const changer = now.write ? stepAt(now.write.step, later) : 'a later step';
  return {
    title: `A replacement in ${folderName(step.layer)} copies ${what} to the ${targets} before it changes`,
    marks: [labelled(step.span, 'copies the value as it is here'), labelled(later, 'changes it later')],
    sentences: [
      labelled(
        step.span,
        `${sentence(stepAt(step))} copies ${what}, which is ${valueIn(id.kind, copied)} at that point.`,
      ),
      labelled(
        later,
        `Then ${changer} changes it to ${valueIn(id.kind, now)}. A replacement runs only once, so the copy stays as it was.`,
      ),
    ],
  };
}

export function tellVarNotExpanded({ input, name, resource, path, reason }: Decision<'var-not-expanded'>): Story {
  const written = quoted(`$(${textOf(name)})`);
  const why = reason
    ? "Vars are put in only in the fields listed as `varReference`, such as a container's `args`, `command` and `env`. This is not one of them."
    : 'A var is put in only if it holds a single value, and this one holds a list or a mapping.';
  return {
    title: `${written} stays in the output, though the var is defined`,
    marks: [labelled(input, 'is not replaced'), labelled(name.span, 'the var')],
    sentences: [
      labelled(name.span, `${fileAndLine(name.span)} defines the var ${quoted(textOf(name))}.`),
      labelled(
        input,
        `${fileAndLine(input)} has ${written} in ${quoted(formatPath(path))} of the ${kindAndName(resource.id)}. ${why}`,
      ),
    ],
  };
}

export function tellVarUnused(trace: Trace, { name, node }: Decision<'var-unused'>): Story {
  const use = decisionsIn(trace)
    .filter((each) => each.kind === 'var-not-expanded' || each.kind === 'var-misspelt')
    .find((each) => textOf(each.name) === name);
  if (use) return use.kind === 'var-misspelt' ? tellVarMisspelt(use) : tellVarNotExpanded(use);
  return {
    title: `The var ${quoted(name)} is not used`,
    marks: [labelled(node.span, 'is never used')],
    sentences: [
      labelled(node.span, `${fileAndLine(node.span)} defines the var. No resource has ${quoted(`$(${name})`)}.`),
    ],
  };
}
