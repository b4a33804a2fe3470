// What the playground, or kustomize without its flags, will not do.
import { setOptions } from '../../../analysis/index.ts';
import { describeLimit, quoted, sentence } from '../../../base/index.ts';
import { directiveIn } from '../../../engine/index.ts';
import { NEWEST_RELEASE, RELEASE_FLAGS, RELEASES } from '../../../model/index.ts';
import { documentsOf, field, writtenAt } from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import {
  errorWithoutFix,
  type CauseOf,
  type ErrorFinding,
  type Explainers,
  type FailureContext,
} from './failure-context.ts';
import { splitPatch } from './patches.ts';

export const REFUSALS = {
  crash: (cause, context) => severalDeletes(cause, context) ?? crash(cause, context),
  limit: ({ limit }) =>
    errorWithoutFix(
      'limit',
      sentence(describeLimit(limit)),
      'Build a smaller part here, or run the real kustomize on the whole.',
    ),
  unsupported: ({ what }) =>
    errorWithoutFix('unsupported', `The playground cannot work out ${what}`, 'Run the real kustomize for this build.'),
  'unknown-release': ({ release }) => ({
    code: 'unknown-release',
    title: `The playground has no release ${quoted(release)}`,
    details: [`It has ${RELEASES.at(-1)}, and every release from 5.0.0 to ${NEWEST_RELEASE}.`],
    marks: [],
    proposals: [{ title: `Build with ${NEWEST_RELEASE}`, edits: setOptions({ release: NEWEST_RELEASE }) }],
  }),
  'remote-not-fetched': (cause) => ({
    code: 'remote-not-fetched',
    title: `The remote ${quoted(cause.url)} is not fetched`,
    details: ['kustomize would download it. A build here never uses the network by itself.'],
    help: 'Fetch it into the workspace, or copy its files in and list their path in place of the URL.',
    marks: [mark(cause, 'a URL, not a path')],
  }),
  'plugin-disabled': (cause) => ({
    code: 'plugin-disabled',
    title: `${quoted(cause.id.kind)} is an external plugin, which cannot run here`,
    details: [
      'A generator or transformer whose `apiVersion` is not `builtin` is a separate program. kustomize runs it only with `--enable-alpha-plugins`, and a browser cannot.',
    ],
    help: 'Run the plugin yourself and list its output under `resources`. If this file is a plain resource or a patch, list it under `resources` or `patches`.',
    marks: [mark(field(writtenAt(cause)?.node, 'kind'), 'not built in')],
  }),
} satisfies Partial<Explainers>;

function crash(cause: CauseOf<'crash'>, { workspace }: FailureContext): ErrorFinding {
  const isOld = (workspace.release ?? NEWEST_RELEASE) !== NEWEST_RELEASE;
  return {
    code: 'kustomize-crashes',
    title: `kustomize crashes here: ${cause.reason}`,
    details: ['The real program stops with a Go panic and a stack trace, and gives no message of its own.'],
    help: 'Change the marked text to avoid this case.',
    marks: [mark(cause, 'kustomize crashes on this')],
    proposals: [isOld && { title: `Build with ${NEWEST_RELEASE}`, edits: setOptions({ release: NEWEST_RELEASE }) }],
  };
}

function severalDeletes(cause: CauseOf<'crash'>, context: FailureContext): ErrorFinding | undefined {
  const { span } = cause;
  if (!span || context.flags['multi-delete-patch'] || context.failure.step?.kind !== 'patches') return undefined;
  const documents = documentsOf(span.source);
  const deletion = documents[documents.findIndex((document) => document.span?.start === span.start) - 1];
  if (!deletion || directiveIn(deletion) !== 'delete') return undefined;
  const { from: release, first } = RELEASE_FLAGS['multi-delete-patch'];
  return {
    code: 'several-deletes-panic',
    title: 'kustomize crashes on a patch that follows a `$patch: delete` in the same entry',
    details: [`It looks at the deleted resource again and panics. This is fixed in ${first}.`],
    marks: [mark(cause, 'kustomize crashes on this patch'), mark(field(deletion, '$patch'), 'after this deletion')],
    proposals: [
      splitPatch(context, context.failure.step.node, documents),
      { title: `Build with ${release}`, edits: setOptions({ release }) },
    ],
  };
}
