// How well a block would do as a file that a kustomization names and the report lacks.
import { baseName, parentOf } from '../../engine/files/paths.ts';
import { nearest } from '../../insight/nearest.ts';
import type { PathReference } from '../../insight/references/index.ts';
import type { Block } from './gather.ts';
import { kindOf, type Shape } from './shapes.ts';

export type Missing = PathReference & { path: string };

export const LAYER_FIELDS = new Set(['resources', 'bases', 'components']);

export const isFolderName = (written: string): boolean => !/\w\.\w+$|\.env$/.test(written);

/** Zero if not at all. A name that is nearly right counts for more than all that the content can say. */
export function fitOf({ name, shape, text, lead }: Block, missing: Missing): number {
  const stem = stemOf(missing.path);
  if (name !== undefined) {
    if (stemOf(name) === stem) return 10;
    if (nearest(stemOf(name), [stem]).length > 0) return 8;
    if (name.includes('/') && parentOf(name) !== parentOf(missing.path)) return 0;
  }
  if (!shapesFor(missing).includes(shape)) return 0;
  const words = stem.split(/[-_.]/).filter((word) => word.length > 2);
  const kind = kindOf(text)?.toLowerCase();
  const resourceName = /^ {2}name: (\S+)/m.exec(text)?.[1];
  const clues = [
    kind !== undefined && words.some((word) => kind.startsWith(word) || kind.endsWith(word) || word === `${kind}s`),
    resourceName !== undefined && (stem === resourceName || words.includes(resourceName)),
  ];
  const isPatch = missing.field.startsWith('patches');
  return 1 + clues.filter(Boolean).length + (isPatch === /\bpatch/i.test(lead) ? 2 : 0);
}

function shapesFor({ field, path }: Missing): Shape[] {
  if (LAYER_FIELDS.has(field)) return ['resources'];
  if (field.startsWith('patches')) return ['resources', 'list'];
  if (/\.envs?$/.test(field)) return ['pairs'];
  return field.endsWith('.files') && !/\.(?:ya?ml|json)$/.test(path)
    ? ['pairs', 'other']
    : ['resources', 'list', 'other'];
}

const stemOf = (path: string): string =>
  baseName(path)
    .replace(/(?<=.)\.\w+$/, '')
    .toLowerCase();
