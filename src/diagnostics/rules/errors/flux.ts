// The errors that are Flux's own, and what Flux changes about those of kustomize.
import { addFile, fluxKustomizationsIn, sourceIn } from '../../../analysis/index.ts';
import { listed, quoted } from '../../../base/index.ts';
import type { FluxCause } from '../../../engine/index.ts';
import { pathIn, relativePath } from '../../../go/index.ts';
import { replaceText, textAt } from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import { contextOf, type CauseOf, type ErrorFinding, type Explainers, type FailureContext } from './failure-context.ts';

const BY_REASON: Record<FluxCause['why'], Explainers['flux']> = {
  'object-missing': (cause, { workspace }) => {
    const source = sourceIn(workspace, pathIn(workspace.flux?.file ?? ''));
    const names = (source ? fluxKustomizationsIn(source) : []).map(({ name }) => quoted(name));
    return {
      code: 'bad-flux-kustomization',
      title: `This file has no Flux Kustomization named ${quoted(cause.subject)}`,
      details: [names.length > 0 && `It has ${listed(names, 6)}.`],
      help: 'Choose the build again, or correct `metadata.name`.',
      marks: [mark(cause, 'is the file that was searched')],
    };
  },
  duration: (cause) => {
    const days = /^(\d+)d$/.exec(cause.subject)?.[1];
    const hours = `${Number(days) * 24}h`;
    return {
      code: 'bad-flux-kustomization',
      title: `${quoted(cause.subject)} is not a duration that Flux can read`,
      details: ['A duration is a number with a unit, such as `30s`, `10m` or `1h30m`. The largest unit is `h`.'],
      marks: [mark(cause, 'is not a duration')],
      proposals: [days !== undefined && { title: `Write ${quoted(hours)}`, edits: replaceText(cause.span, hours) }],
    };
  },
  'component-path': (cause) => ({
    code: 'bad-flux-kustomization',
    title: `Flux does not take ${quoted(cause.subject)} as a component`,
    help: 'Write a relative path that starts at `spec.path`.',
    marks: [mark(cause, 'is absolute or remote')],
  }),
  'entry-not-local': (cause) => ({
    code: 'bad-flux-kustomization',
    title: `Flux looks for ${quoted(cause.subject)} inside the folder`,
    details: ['In the top kustomization, Flux takes each entry for a relative path, unless it starts like `https://`.'],
    help: 'Write a relative path, or a whole URL.',
    marks: [mark(cause, 'is not in the folder')],
  }),
  'variable-name': (cause) => ({
    code: 'flux-substitution-failed',
    title: `${quoted(cause.subject)} cannot be the name of a Flux variable`,
    help: 'Use only letters, digits and `_`, and do not start with a digit.',
    marks: [mark(cause, 'is not a valid name')],
  }),
  expression: (cause) => ({
    code: 'flux-substitution-failed',
    title: `Flux cannot substitute ${quoted(cause.subject)}`,
    details: [
      `Flux reads every \`\${\` in an object as the start of a variable, also in a script. Here it says: ${cause.text}.`,
    ],
    help: 'If the text is not for Flux, write `$${`. To leave the whole object alone, give it the annotation `kustomize.toolkit.fluxcd.io/substitute: disabled`.',
    marks: [mark(cause, 'starts the expression')],
    proposals: [{ title: 'Write `$${`, so that Flux leaves the text alone', edits: escaped(cause) }],
  }),
  'substituted-yaml': (cause) => ({
    code: 'flux-substitution-failed',
    title: `An object is no longer valid YAML once ${cause.subject ? quoted(`\${${cause.subject}}`) : 'a variable'} is substituted`,
    details: [
      'Flux pastes a value into the printed object as text. Quotes that the file has around `${…}` are gone by then.',
    ],
    help: 'If the variable is a whole value, put quotes inside the variable, as in `\'"*"\'`.',
    marks: [mark(cause, 'breaks the YAML')],
  }),
  'substituted-identity': (cause) => ({
    code: 'flux-substitution-failed',
    title: cause.subject
      ? `Substitution gives two objects the name ${quoted(cause.subject)}`
      : 'Substitution leaves an object without a `kind`',
    help: 'Check the variables under `postBuild.substitute`. One that is not set becomes empty.',
    marks: [mark(cause, 'has a variable')],
  }),
  'not-base64': (cause) => ({
    code: 'flux-secret-not-base64',
    title: `The key ${quoted(cause.subject)} of a Secret is not base64`,
    details: [
      'Flux decodes the `data` of every Secret, to look for SOPS. The base64 must have its padding.',
      cause.span &&
        textAt(cause.span).includes('${') &&
        'This value has a variable that was not substituted. If only the cluster supplies it, only the dry run fails.',
    ],
    help: 'Encode the value, or move it to `stringData`.',
    marks: [mark(cause, 'is not base64')],
  }),
};

export const FLUX = { flux: (cause, context) => BY_REASON[cause.why](cause, context) } satisfies Partial<Explainers>;

function escaped({ span }: CauseOf<'flux'>) {
  return span && textAt(span) === '${' ? replaceText(span, '$${') : [];
}

/** Undefined where Flux makes no difference to the explanation. */
export function retoldForFlux(finding: ErrorFinding, context: FailureContext): ErrorFinding | undefined {
  const { workspace, failure } = context;
  if (!workspace.flux) return undefined;
  if (failure.cause.code === 'helm-disabled') {
    const details = ['Flux never renders the `helmCharts` of a kustomization.'];
    return { ...finding, details, help: 'Install the chart with a HelmRelease.', proposals: [] };
  }
  const stage = contextOf(context, 'flux')?.stage;
  if (stage === 'object' && !failure.span) {
    const title = `The file of the Flux Kustomization, ${quoted(workspace.flux.file)}, cannot be read`;
    return { code: 'bad-flux-kustomization', title, help: 'Choose the build again.', marks: [] };
  }
  if (stage === 'object' && failure.cause.code !== 'flux') {
    const rule =
      'Flux reads every document of this file as a Kustomization, whatever its kind, up to the one that it builds.';
    return { ...finding, details: [...(finding.details ?? []), rule] };
  }
  if (stage !== 'scan' || !failure.span) return undefined;
  const entry = relativePath(workspace.dir, failure.span.source.file);
  const path = pathIn(workspace.dir, '.sourceignore');
  const rules = `${sourceIn(workspace, path)?.text.replace(/[^\n]$/, '$&\n') ?? ''}/${entry.replace(/[*?[\\]/g, '\\$&')}\n`;
  const isMistyped = !['not-a-resource', 'kind-missing'].includes(failure.cause.code);
  return {
    ...finding,
    details: [
      ...(isMistyped ? (finding.details ?? []) : []),
      'The folder has no kustomization, so Flux takes every YAML file below it as a resource.',
    ],
    help: isMistyped ? finding.help : undefined,
    proposals: isMistyped
      ? (finding.proposals ?? [])
      : [{ title: `List ${quoted(entry)} in \`.sourceignore\``, edits: addFile(path, rules) }],
  };
}
