// The `patches` field: each entry is merge patches or a JSON patch, whichever its text can be read as.
import { memoize } from '../../../base/index.ts';
import { trimSpace, trimStart } from '../../../go/index.ts';
import type { Operation, Patch, Step } from '../../../model/index.ts';
import { embeddedSource, type Mapping, type Node, type Scalar, type Source } from '../../../yaml/index.ts';
import { attempt, crash, fail, within, type Attempt } from '../../errors/abort.ts';
import type { PatchText } from '../../errors/error-cause.ts';
import { readDocuments } from '../../files/documents.ts';
import { loadFile } from '../../files/folder.ts';
import { ALLOW_KIND_CHANGE, ALLOW_NAME_CHANGE, ENABLED, withPreviousId } from '../../resource/build-annotations.ts';
import type { BuildContext, LayerContext } from '../../resource/build-context.ts';
import { annotate } from '../../resource/metadata.ts';
import type { ResourceSet } from '../../resource/resource-set.ts';
import { select } from '../../resource/select/selector.ts';
import { withAliasesOf } from '../../resource/shared-aliases.ts';
import { WriteRecorder } from '../../resource/write-recorder.ts';
import type { Action } from '../action.ts';
import { applyJsonPatch } from './apply-json.ts';
import { findTarget, identityOf, mergeInto, mergeIntoEach } from './apply-merge.ts';
import { directiveIn } from './directive.ts';
import { readJsonPatch } from './json-operations.ts';

/** `config` is the entry as kustomize would quote it. */
export function patchAction(context: LayerContext, entry: Patch, config: () => Node): Action {
  const { build } = context;
  const source = sourceOf(context, entry, config);
  const patch = { path: entry.path.value, text: source.text };
  const { documents, operations } = readPatch(build, source, patch);
  return {
    kind: 'patches',
    node: entry.node,
    subject: patch.path,
    settings: [source],
    events: operations ? [{ kind: 'json-patched', operations }] : [],
    run(resources, step) {
      if (documents.length > 0) runMergePatches(build, resources, step, entry, documents, patch);
      else if (operations || !build.flags['empty-patch-ignored']) {
        const target = entry.target ?? fail({ code: 'json-patch-needs-target', span: entry.node.span, patch });
        for (const slot of select(build, resources, target, step)) {
          resources.edit(slot, step, (resource, recorder) =>
            applyJsonPatch(
              build,
              recorder,
              withPreviousId(resource, resources.effectiveId(resource)),
              operations ?? [],
            ),
          );
        }
      }
    },
  };
}

function sourceOf(context: LayerContext, { node, path, patch }: Patch, config: () => Node): Source {
  const isInline = trimSpace(patch.value) !== '';
  if (isInline === (path.value !== ''))
    fail({ code: isInline ? 'patch-source-twice' : 'patch-source-missing', span: node.span, config });
  return isInline
    ? trimmedSource(patch)
    : within({ in: 'patch-file', path: path.value }, () => loadFile(context, path).source);
}

/** Trimming takes the last line end off a block scalar at the patch's end. */
const trimmedSource = memoize((patch: Scalar): Source => {
  const source = embeddedSource(patch);
  const skipped = source.text.length - trimStart(source.text).length;
  return { file: source.file, text: trimSpace(source.text), host: { source, offsetOf: (offset) => offset + skipped } };
});

function readPatch(
  build: BuildContext,
  source: Source,
  patch: PatchText,
): { documents: readonly Mapping[]; operations?: readonly Operation[] | undefined } {
  const { flags } = build;
  const span = { source, start: 0, end: source.text.length };
  const asMergePatch = attempt(() => {
    const documents = readDocuments(build, source);
    const allowed =
      documents.length === 0 ? flags['blank-patch-ambiguous'] : documents.length === 1 || flags['multi-document-patch'];
    return allowed ? documents : fail({ code: 'patch-count', span: documents[1]?.span ?? span, documents });
  });
  const asJsonPatch = (): Attempt<readonly Operation[] | undefined> =>
    attempt(() =>
      source.text === '' ? fail({ code: 'json-patch-empty', span }) : readJsonPatch(build, source).operations,
    );
  if (asMergePatch.ok) {
    const isBlank = asMergePatch.value.length === 0;
    if (isBlank && !flags['comment-only-patch'] && asJsonPatch().ok) fail({ code: 'patch-ambiguous', span, patch });
    return { documents: asMergePatch.value };
  }
  const json = asJsonPatch();
  if (json.ok) return { documents: [], operations: json.value };
  return fail({ code: 'patch-unreadable', span, patch, asMergePatch: asMergePatch.error, asJsonPatch: json.error });
}

function runMergePatches(
  build: BuildContext,
  resources: ResourceSet,
  step: Step,
  entry: Patch,
  written: readonly Mapping[],
  patch: PatchText,
): void {
  const documents = written.map((document) => withOptions(build, step, document, entry));
  const { target } = entry;
  if (target && documents.length > 1)
    fail({ code: 'several-patches-one-target', span: entry.given.get('target')?.key.span, patch, documents });
  for (const [index, document] of documents.entries()) {
    if (target) {
      const selected = within({ in: 'patch-target', selector: target }, () => select(build, resources, target, step));
      mergeIntoEach(build, resources, step, selected, document);
      continue;
    }
    if (!build.flags['multi-delete-patch'] && directiveIn(documents[index - 1]) === 'delete') {
      crash('a patch follows a `$patch: delete` in the same entry', document.span);
    }
    const slot = within({ in: 'patch-identity', id: identityOf(document) }, () =>
      findTarget(build, resources, step, document),
    );
    mergeInto(build, resources, step, slot, document);
    if (!build.flags['aliases-are-copies']) {
      resources.amend(slot, { aliases: withAliasesOf(document, slot.resource.aliases) });
    }
  }
}

/** kustomize notes the options on the patch, as annotations. */
function withOptions(build: BuildContext, step: Step, document: Mapping, { options, looseOptions }: Patch): Mapping {
  const annotations = { allowNameChange: ALLOW_NAME_CHANGE, allowKindChange: ALLOW_KIND_CHANGE };
  return (['allowNameChange', 'allowKindChange'] as const)
    .filter((name) => options?.[name] ?? looseOptions.get(name)?.value)
    .reduce(
      (annotated, name) => annotate(new WriteRecorder(step), annotated, [annotations[name], ENABLED], build.flags),
      document,
    );
}
