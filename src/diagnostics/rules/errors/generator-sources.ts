// An item of a generator's `literals`, `files` or `envs` that is written in the form of another of these lists.
import { quoted } from '../../../base/index.ts';
import { pathIn } from '../../../go/index.ts';
import {
  itemsOf,
  moveItems,
  renameKey,
  replaceValue,
  settingOf,
  textOf,
  writtenAt,
  type Span,
} from '../../../yaml/index.ts';
import type { Proposal } from '../../finding.ts';
import type { FailureContext } from './failure-context.ts';

/** `span` is the item that kustomize cannot read. */
export function otherSourceForms(span: Span | undefined, { workspace, dir }: FailureContext): Proposal[] {
  const written = writtenAt({ span });
  const list = written?.parent;
  const [key, generator] = [textOf(list?.entry?.key), list?.parent?.node];
  if (!written || !['literals', 'files', 'envs'].includes(key)) return [];
  const { node } = written;
  const text = textOf(node);
  const isFile = (path: string): boolean => Object.hasOwn(workspace.files, pathIn(dir, path));
  const write = (other: string): Proposal => ({
    title: `Write it as ${quoted(other)}`,
    edits: replaceValue(node, other),
  });
  const moveTo = (other: string): Proposal => ({
    title: `List it under ${quoted(other)}`,
    edits:
      itemsOf(list?.node).length === 1 && !settingOf(generator, other)
        ? renameKey(list?.entry?.key, other)
        : moveItems([node], generator, other),
  });
  if (key === 'literals') {
    if (isFile(text)) return (/\.(?:env|properties)$/.test(text) ? ['envs', 'files'] : ['files']).map(moveTo);
    return /^[\w.-]+:/.test(text) ? [write(text.replace(':', '='))] : [];
  }
  const [, left = '', right = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (left === '') return [];
  if (key === 'envs') return [moveTo(isFile(right) ? 'files' : 'literals')];
  // As a literal, a mistyped path would silently become the value.
  return isFile(left) && !right.includes('/') ? [write(`${right}=${left}`)] : [];
}
