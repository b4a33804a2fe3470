import type { Step } from '../../model/index.ts';
import type { Mapping, Scalar, Source } from '../../yaml/index.ts';
import { within } from '../errors/abort.ts';
import { readDocuments } from '../files/documents.ts';
import { loadFile } from '../files/folder.ts';
import { readBuildAnnotations } from '../resource/build-annotations.ts';
import { runStep, type LayerContext } from '../resource/build-context.ts';
import { failOnRepeatedId, type ResourceSet } from '../resource/resource-set.ts';
import { sharedAliasesIn } from '../resource/shared-aliases.ts';
import { annotateFileOrigin } from '../steps/build-metadata.ts';

export function addFile(context: LayerContext, resources: ResourceSet, entry: Scalar): void {
  const path = entry.value;
  runStep(context, { kind: 'file', node: entry, subject: path }, (step) => {
    const documents = within({ in: 'resource-file', path }, () => {
      const { source } = loadFile(context, entry);
      return within({ in: 'yaml-file', path }, () => readDistinct(context, step, source));
    });
    within({ in: 'resource-file-merge', path }, () => addDocuments(context, resources, step, documents, path));
  });
}

/** The documents of a text, which must differ in their identities. */
export function readDistinct({ build }: LayerContext, step: Step, source: Source): readonly Mapping[] {
  const documents = readDocuments(build, source);
  failOnRepeatedId(build, step, documents);
  return documents;
}

export function addDocuments(
  context: LayerContext,
  resources: ResourceSet,
  step: Step,
  documents: readonly Mapping[],
  path: string,
): void {
  const aliases = context.build.flags['aliases-are-copies'] ? undefined : sharedAliasesIn(documents);
  for (const document of documents) {
    annotateFileOrigin(context, resources, resources.create(step, readBuildAnnotations(document), aliases), step, path);
  }
}
