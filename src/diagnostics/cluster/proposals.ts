// Edits of the blamed text, for the refusals whose repair is clear. A build proves each before it is offered.
import { allSteps, formatPath, type Edit } from '../../analysis/index.ts';
import { quoted, toBase64 } from '../../base/index.ts';
import type { RefusalCode } from '../../cluster/index.ts';
import type { Trace } from '../../engine/index.ts';
import type { FieldPath } from '../../model/index.ts';
import {
  entriesByKey,
  field,
  nodeAt,
  quoteAsWritten,
  removeNodes,
  renameKey,
  replaceValue,
  setField,
  settingOf,
  textOf,
  verbatim,
  writtenAt,
  type WrittenNode,
} from '../../yaml/index.ts';
import { commonLabelsAsLabels } from '../deprecated/modernize.ts';
import type { Proposal } from '../finding.ts';
import type { Refusal } from './refusals.ts';

type Propose = (refusal: Refusal, written: WrittenNode, trace: Trace) => (Proposal | false | undefined)[];

export function proposalsFor(refusal: Refusal, trace: Trace): Proposal[] {
  const written = writtenAt({ span: refusal.spans[0] });
  return written ? (PROPOSALS[refusal.code]?.(refusal, written, trace) ?? []).filter((each) => !!each) : [];
}

const useNearest: Propose = ({ facts: { nearest, successor }, value }, { node }) => {
  const wanted = successor ?? nearest;
  return [wanted !== undefined && textOf(node) === String(value) && change(node, wanted)];
};

const PROPOSALS: Partial<Record<RefusalCode, Propose>> = {
  'not-served': useNearest,
  'unsupported-value': useNearest,
  'not-found': useNearest,
  'unknown-field': (refusal, written) => [renameField(refusal, written), moveField(refusal, written)],
  'wrong-type': changeType,
  'bad-quantity': (_, { node }) => {
    const [, amount, unit] = /^([\d.]+) ?([KMGT])(?:iB|i|B)$/i.exec(textOf(node)) ?? [];
    return [unit !== undefined && change(node, `${amount}${unit.toUpperCase()}i`)];
  },
  'bad-base64': (_, { node }) => [
    // Base64 that lost a character needs that character, and no second encoding.
    node.kind === 'scalar' &&
      !/^[A-Za-z\d+/]{16,}$|=\s*$/.test(node.value) && {
        title: 'Encode the value in base64',
        edits: replaceValue(node, toBase64(node.value)),
      },
  ],
  'bad-syntax': respell,
  conflict: removeInherited,
  invalid: removeInherited,
  immutable: keepSelectors,
};

function change(node: WrittenNode['node'], text: string): Proposal {
  return { title: `Change ${quoted(textOf(node))} to ${quoted(text)}`, edits: replaceValue(node, text) };
}

function changeType(refusal: Refusal, written: WrittenNode): ReturnType<Propose> {
  const { node } = written;
  const [text, { expectedType }] = [textOf(node), refusal.facts];
  if (node.kind !== 'scalar' || text !== textOf(nodeAt(refusal.resource.node, refusal.path))) return [];
  if (expectedType === 'string') return [{ title: 'Put the value in quotes', edits: quoteAsWritten(node) }];
  if (expectedType === 'list')
    return [!/\s/.test(text) && { title: 'Make it a list of one item', edits: replaceValue(node, [text]) }];
  return [unquote(written)];
}

function unquote({ node }: WrittenNode): Proposal | false {
  const text = textOf(node);
  const value = /^(0|-?[1-9]\d{0,14})$/.test(text)
    ? Number(text)
    : /^(true|false)$/.test(text)
      ? text === 'true'
      : undefined;
  return value !== undefined && { title: 'Remove the quotes', edits: replaceValue(node, value) };
}

function respell({ facts: { syntax = '', isKey } }: Refusal, written: WrittenNode): ReturnType<Propose> {
  const text = textOf(written.node);
  if (isKey || !text) return [];
  if (syntax === 'port-name' && /^\d+$/.test(text)) return [unquote(written)];
  if (syntax === 'label-value') return [change(written.node, text.replace(/[^\w.-]+/g, '-'))];
  if (!/^dns-|^port-name$/.test(syntax)) return [];
  const host = /^https?:\/\/([^/]+)\/?$/.exec(text)?.[1];
  // Any other text with a slash or a colon is no misspelt name.
  if (!host && !/^[\w. -]+$/.test(text)) return [];
  const notAllowed = syntax === 'dns-subdomain' ? /[_ ]+/g : /[_ .]+/g;
  return [change(written.node, host ?? text.toLowerCase().replace(notAllowed, '-'))];
}

function renameField({ path, facts: { nearest } }: Refusal, written: WrittenNode): Proposal | undefined {
  if (nearest === undefined) return undefined;
  const name = String(path.at(-1));
  const title = `Change ${quoted(name)} to ${quoted(nearest)}`;
  const key = fieldAround(written, name)?.entry?.key;
  if (key) return { title, edits: renameKey(key, nearest) };
  // An operation of a JSON patch has the name in its path.
  const pointer = [...selfAndParents(written)].map(({ node }) => field(node, 'path')).find(Boolean);
  const parts = textOf(pointer).split('/');
  if (!parts.includes(name)) return undefined;
  return { title, edits: replaceValue(pointer, parts.with(parts.lastIndexOf(name), nearest).join('/')) };
}

/** Only within the text that has the field, and only into a mapping that is there. */
function moveField({ path, facts: { belongsAt } }: Refusal, written: WrittenNode): Proposal | undefined {
  const name = String(path.at(-1));
  const misplaced = fieldAround(written, name);
  if (!belongsAt || !misplaced?.entry) return undefined;
  const shared = path.findIndex((key, at) => key !== belongsAt[at]);
  const common = [...selfAndParents(misplaced)][path.length - shared];
  const holder = nodeAt(common?.node, belongsAt.slice(shared, -1));
  if (holder?.kind !== 'mapping' || field(holder, name)) return undefined;
  return {
    title: `Move ${quoted(name)} to ${quoted(formatPath(belongsAt.slice(0, -1)))}`,
    edits: [...removeNodes(misplaced.entry.value), ...setField(holder, name, verbatim(misplaced.entry.value))],
  };
}

/** A merge patch that sets one of two fields that exclude each other must also remove the other. */
function removeInherited({ resource, path, facts }: Refusal, written: WrittenNode): ReturnType<Propose> {
  const involved: FieldPath[] = [path, ...(facts.related ?? [])];
  return involved.flatMap((own) => {
    const patch = fieldAround(written, String(own.at(-1)))?.parent?.node;
    const merged = entriesByKey(nodeAt(resource.node, own.slice(0, -1)));
    const rivals = involved
      .filter((other) => other.slice(0, own.length - 1).join() === own.slice(0, -1).join())
      .map((other) => String(other[own.length - 1]))
      .filter((name) => patch && merged.has(name) && !field(patch, name));
    return rivals.map((name) => ({
      title: `Remove the inherited ${quoted(name)} with ${quoted(`${name}: null`)}`,
      edits: setField(patch, name, null),
    }));
  });
}

function keepSelectors({ spans: [span] }: Refusal, written: WrittenNode, { layer: top }: Trace): ReturnType<Propose> {
  const title = 'Keep the labels out of selectors, with `includeTemplates: true`';
  const setting = [...selfAndParents(written)].map(({ node }) => settingOf(node, 'includeSelectors')).find(Boolean);
  if (setting) return [{ title, edits: renameKey(setting.key, 'includeTemplates') }];
  if (!top || !fieldAround(written, 'commonLabels')) return [];
  const layers = [top, ...allSteps(top).flatMap(({ inner }) => inner ?? [])];
  const layer = layers.find(({ node }) => node.span?.source.file === span?.source.file);
  const edits: readonly Edit[] = layer ? commonLabelsAsLabels(layer, 'includeTemplates') : [];
  return [{ title, edits }];
}

/** The nearest field of this name that is, or holds, the written node. */
function fieldAround(written: WrittenNode, name: string): WrittenNode | undefined {
  return [...selfAndParents(written)].find(({ entry }) => entry && textOf(entry.key) === name);
}

function* selfAndParents(written: WrittenNode | undefined): Generator<WrittenNode> {
  for (let each = written; each; each = each.parent) yield each;
}
