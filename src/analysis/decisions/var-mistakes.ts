// What only the output can show of a var: a use that misspells its name, and a use that changes the type of its field.
import { nearest, quoted } from '../../base/index.ts';
import type { Trace } from '../../engine/index.ts';
import type { Step } from '../../model/index.ts';
import { nodesIn, settingOf, textOf, type Node, type Span } from '../../yaml/index.ts';
import { fileAndLine } from '../names-in-words.ts';
import { causeOf, labelled, typeName, type Story } from './story.ts';

export interface VarMisspelt {
  readonly kind: 'var-misspelt';
  readonly step: Step;
  readonly input: Span;
  /** The `name` of a var that nothing uses. */
  readonly name: Node;
  /** Such as `$(HSOT)` or `${HOST}`. */
  readonly use: string;
}

export interface VarChangesType {
  readonly kind: 'var-changes-type';
  readonly step: Step;
  readonly input: Span;
  /** The `$(NAME)` that was written, and what it became. */
  readonly old: Node;
  readonly written: Node;
}

export function varsMisspelt({ output }: Trace, step: Step): VarMisspelt[] {
  const unused = new Map(
    step.events.flatMap((event) => (event.kind === 'var-unused' ? [[event.name, event.node] as const] : [])),
  );
  if (unused.size === 0) return [];
  return output.flatMap(({ resource, printed }) => {
    if (!printed.text.includes('$')) return [];
    const nodes = nodesIn(resource.node).filter((node) => node.kind === 'scalar');
    // Kubernetes and shells have the same notations, for the variables that a container defines.
    const defined = new Set(nodes.map(({ value }) => value));
    return nodes.flatMap((node) =>
      [...node.value.matchAll(/\$\((\w+)\)|\$\{(\w+)\}/g)].flatMap(([use, inParentheses, inBraces = '']) => {
        if (defined.has(inParentheses ?? inBraces)) return [];
        const entry = unused.get(inParentheses ? (typoOf(inParentheses, unused.keys()) ?? '') : inBraces);
        const [name, input] = [settingOf(entry, 'name')?.value, causeOf(node)];
        return name && input ? [{ kind: 'var-misspelt' as const, step, input, name, use }] : [];
      }),
    );
  });
}

/** Names of variables often share a start or an end, as `POD_NAME` and `POD_NAMESPACE` do. That is no typo. */
function typoOf(used: string, names: Iterable<string>): string | undefined {
  return nearest(
    used,
    [...names].filter((name) => Math.abs(name.length - used.length) <= 1),
  )[0];
}

export function varsChangingType({ output }: Trace, step: Step): VarChangesType[] {
  if (step.kind !== 'vars' || step.changes.length === 0) return [];
  return output.flatMap(({ resource }) =>
    nodesIn(resource.node).flatMap((written) => {
      const old = written.write?.step === step && written.tag !== '!!str' ? written.write.replaced : undefined;
      const input = old?.kind === 'scalar' && causeOf(old);
      return old && input ? [{ kind: 'var-changes-type' as const, step, input, old, written }] : [];
    }),
  );
}

export function tellVarMisspelt({ input, name, use }: VarMisspelt): Story {
  const meant = textOf(name);
  const why = use.startsWith('${')
    ? `kustomize replaces only the form with parentheses, ${quoted(`$(${meant})`)}.`
    : 'No var has that name, so kustomize leaves it as it is.';
  return {
    title: `${quoted(use)} stays in the output, and the var ${quoted(meant)} is not used`,
    marks: [labelled(input, 'is not replaced'), labelled(name.span, 'is never used')],
    sentences: [
      labelled(name.span, `${fileAndLine(name.span)} defines the var ${quoted(meant)}.`),
      labelled(input, `${fileAndLine(input)} has ${quoted(use)}. ${why}`),
    ],
  };
}

export function tellVarChangesType({ input, old, written }: VarChangesType): Story {
  const [use, type, declared] = [quoted(textOf(old)), typeName(written.tag), causeOf(written)];
  return {
    title: `${use} becomes ${type}, though it is written as a string`,
    marks: [labelled(input, `becomes ${type}`), labelled(declared, `is ${type}`)],
    sentences: [
      labelled(declared, `The var at ${fileAndLine(declared)} reads ${type}.`),
      labelled(
        input,
        `${fileAndLine(input)} has ${use} and no other text, so the field takes the type of the var. Quotes do not change that.`,
      ),
    ],
  };
}
