// Where a place in a file leads: a path to its file, and a patch or selector to the resources that it picks.
import { definitionOf, kustomizationSource, ReferenceWalker, sourceIn } from '../analysis/index.ts';
import type { Place } from '../base/index.ts';
import type { Builder } from '../engine/index.ts';
import { pathIn } from '../go/index.ts';
import { kustomization, kustomizationField, type Workspace } from '../model/index.ts';
import { childAt, placeOf, type OutlineNode } from '../yaml/index.ts';
import { cursorAt, keyPathOf, type Cursor } from './cursor.ts';
import { entryTestAt, patchTest } from './entry-matchers.ts';
import { referenceTo, roleOf } from './file-role.ts';
import { layerResources, orNoMatch } from './layer-resources.ts';
import { isPatchFile } from './shapes.ts';

export function destinationsAt(workspace: Workspace, place: Place, builder: Builder): Destination[] {
  const role = roleOf(workspace, place.file);
  const named = new ReferenceWalker(workspace)
    .referencesOf(role.dir)
    .find(
      ({ range }) =>
        range.file === place.file &&
        range.line === place.line &&
        place.column >= range.column - 1 &&
        place.column <= range.endColumn + 1,
    );
  if (named) {
    const { path, exists, isFolder, chart } = named;
    const inFolder = (folder: string) =>
      chart ? pathIn(folder, 'Chart.yaml') : kustomizationSource(workspace, folder)?.file;
    const file = path === undefined || !exists ? undefined : isFolder ? inFolder(path) : path;
    return file === undefined || !Object.hasOwn(workspace.files, file)
      ? []
      : [{ label: file, place: { file, line: 1, column: 1 } }];
  }
  const cursor = cursorIn(workspace, place);
  const isConfig = role.field !== '' && kustomizationField(role.field)?.lists !== 'resources';
  if (!cursor || !isConfig) return [];
  const test = isPatchFile(role)
    ? patchTest(targetOfPatchFile(workspace, place.file), cursor.root)
    : entryTestAt(cursor.node);
  if (!test) return [];

  const [topField = ''] = role.field === 'kustomization' ? keyPathOf(cursor.node) : role.field.split('.');
  const layer = layerResources(workspace, role.dir, builder, fieldsThatRunBefore(topField));
  return layer.resources
    .filter((resource) => orNoMatch(() => test(resource, layer)))
    .flatMap((resource) => {
      const { span } = definitionOf(resource);
      return span ? [{ label: `${resource.id.kind} ${resource.id.name}`, place: placeOf(span) }] : [];
    });
}

/** It is in the entry that lists the file. */
export function targetOfPatchFile(workspace: Workspace, file: string): OutlineNode | undefined {
  const listing = referenceTo(workspace, file);
  return childAt(listing && cursorIn(workspace, listing.range)?.node.parent, 'target');
}

/** Of the fields that change which resources an entry selects, those that kustomize runs before this field. */
function fieldsThatRunBefore(field: string): string[] {
  // `vars` and the configs of plugins come after all of these.
  const { stage = Infinity } = kustomizationField(field) ?? {};
  const fields = [
    'configurations',
    'namespace',
    'namePrefix',
    'nameSuffix',
    'labels',
    'commonLabels',
    'commonAnnotations',
  ] as const;
  return fields.filter((name) => kustomization.fields[name].stage < stage);
}

function cursorIn(workspace: Workspace, { file, line, column }: Place): Cursor | undefined {
  return cursorAt(sourceIn(workspace, file)?.text ?? '', line, column);
}

export interface Destination {
  label: string;
  place: Place;
}
