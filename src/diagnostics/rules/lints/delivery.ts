// What Flux and Argo CD do that the output does not show.
import {
  argoOptionsIn,
  fluxKustomizationOf,
  manifestsIn,
  postBuildOf,
  variablesUsed,
  type VariableUsed,
} from '../../../analysis/index.ts';
import { groupBy, listed, nearest, quoted } from '../../../base/index.ts';
import { pathIn } from '../../../go/index.ts';
import {
  embeddedSource,
  entriesByKey,
  field,
  itemsOf,
  replaceText,
  settingOf,
  textAt,
  textOf,
  type Span,
} from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import type { Lint } from './lint.ts';
import type { TraceIndex } from './trace-index.ts';

const MOST_MARKS = 20;

const SHOWN_AS = {
  empty: 'Here it is empty, as in Flux’s own dry run.',
  default: 'Here it has its default, as in Flux’s own dry run.',
  kept: 'Here it stays as written, as in Flux’s own dry run.',
  value: undefined,
};

export function variableUnknown({ top }: TraceIndex): Lint[] {
  const unknown = variablesUsed(top).filter(({ isUnknown }) => isUnknown);
  const from = settingOf(postBuildOf(top)?.node, 'substituteFrom');
  const sources = itemsOf(from?.value).map(
    (each) => `${textOf(field(each, 'kind'))} ${quoted(textOf(field(each, 'name')))}`,
  );
  return groupBy(unknown, ({ name }) => name).map((uses) => ({
    code: 'flux-variable-unknown',
    facts: [uses[0].name],
    title: `${shown(uses[0])} is unknown: only the cluster can supply it`,
    details: [`Flux looks for it in ${listed(sources, 4)}.`, ...new Set(uses.map(({ outcome }) => SHOWN_AS[outcome]))],
    help: 'To see the output with a value, set it under `postBuild.substitute` while you test.',
    marks: [...marksOf(uses, 'is unknown here'), mark(from?.key, 'is read only in the cluster')],
  }));
}

export function variableUnset({ top }: TraceIndex): Lint[] {
  const set = entriesByKey(settingOf(postBuildOf(top)?.node, 'substitute')?.value);
  const unset = variablesUsed(top).filter(
    ({ name, outcome, isUnknown }) => outcome === 'empty' && !isUnknown && !set.has(name),
  );
  return groupBy(unset, ({ name }) => name).map((uses) => {
    const [{ name }] = uses;
    const [meant] = nearest(name, [...set.keys()]);
    const rewritten = (from: string, to: string) =>
      [
        ...new Map(
          uses.map((use) => [
            use.node.span && `${use.node.span.source.file}:${use.node.span.start}:${use.offset}`,
            use,
          ]),
        ).values(),
      ].flatMap((use) => {
        const span = spanOf(use, from.length);
        return span && textAt(span) === from ? replaceText(span, to) : [];
      });
    return {
      code: 'flux-variable-unset',
      facts: [name],
      title: `${shown(uses[0])} is not set here, so Flux makes it empty`,
      details: [
        'Once `postBuild.substitute` has any variable, Flux replaces every `${…}` in an object, also in a script.',
        'A parent Kustomization can add variables with a patch. This build does not see those.',
      ],
      help: 'Set it under `postBuild.substitute`. If the text is not for Flux, write `$${`.',
      marks: marksOf(uses, 'becomes empty'),
      propose: () => [
        meant !== undefined && {
          title: `Use the variable ${quoted(meant)}`,
          edits: rewritten(`\${${name}`, `\${${meant}`),
        },
      ],
    };
  });
}

function shown({ name }: VariableUsed): string {
  return quoted(`\${${name}}`);
}

function marksOf(uses: readonly VariableUsed[], label: string) {
  return uses.slice(0, MOST_MARKS).map((use) => ({ span: spanOf(use, use.name.length + 2), label }));
}

function spanOf({ node, offset }: VariableUsed, length: number): Span | undefined {
  const isAsWritten = node.span && (!node.write || node.write.span === node.span);
  return isAsWritten
    ? { source: embeddedSource(node), start: offset, end: offset + length }
    : (node.write?.span ?? node.span);
}

export function fluxFieldIgnored({ trace: { workspace } }: TraceIndex): Lint[] {
  return (fluxKustomizationOf(workspace)?.ignoredKeys ?? []).map((key) => ({
    code: 'flux-field-ignored',
    facts: [textOf(key)],
    title: `Flux ignores ${quoted(textOf(key))} in a Flux Kustomization`,
    details: ['A `kustomization.yaml` has this field, and the `spec` of a Flux Kustomization does not.'],
    help: textOf(key) === 'namespace' ? 'Use `targetNamespace`.' : 'Move it to the `kustomization.yaml` of the folder.',
    marks: [mark(key, 'has no effect')],
  }));
}

export function argoOptionsNotApplied({ trace: { workspace } }: TraceIndex): Lint[] {
  const own = manifestsIn(workspace, 'argo')
    .flatMap(argoOptionsIn)
    .filter(({ dir }) => dir === pathIn(workspace.dir));
  return own.map(({ application, options, span }) => ({
    code: 'argo-options-not-applied',
    facts: [application],
    title: `The \`kustomize\` options of the Argo CD Application ${quoted(application)} were not applied`,
    details: [
      `It sets ${listed(options.map(quoted))} for this folder, so Argo CD deploys something other than this output.`,
    ],
    help: 'To see their effect here, write them in the kustomization.',
    marks: [{ span, label: 'is not applied' }],
  }));
}
