// A value in a kustomization or a plugin's configuration that is not of the type its field takes.
import { kustomizationIn, referencesFrom, type Edit } from '../../../analysis/index.ts';
import { quoted } from '../../../base/index.ts';
import { pathIn } from '../../../go/index.ts';
import {
  itemsOf,
  quoteAsWritten,
  renderYaml,
  replaceValue,
  settingOf,
  textAt,
  textOf,
  verbatim,
  writtenAt,
  type Node,
} from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import { MOST_CHOICES, type CauseOf, type ErrorFinding, type FailureContext } from './failure-context.ts';

type WrongType = CauseOf<'wrong-type'>;

const EXPECTED = {
  text: 'a string',
  flag: '`true` or `false`',
  integer: 'a whole number',
  list: 'a list',
  mapping: 'a mapping',
};

export function wrongType(cause: WrongType, context: FailureContext): ErrorFinding {
  const { node, expected, path } = cause;
  const name = path.at(-1)?.name ?? '';
  if (name === 'patches' && expected === 'mapping' && node.tag === '!!str') return patchesAreStrings(node, context);
  if (expected === 'text' && node.kind === 'scalar') return notAString(node, name);
  if (expected === 'text' && name === 'literals' && node.kind === 'mapping') return literalIsMapping(node);
  if (expected === 'text' && name === 'patch') return patchNotText(node);

  const written = writtenAt(node);
  const isItem = written?.parent?.node.kind === 'sequence';
  const subject = name === '' ? 'This document' : `${isItem ? 'An item of ' : ''}${quoted(name)}`;
  const text = textOf(node);
  const unquoted = expected === 'integer' ? /^\d+$/.test(text) && Number(text) : /^(true|false)$/.test(text) && text;
  const meant = !/^(?:[fn0]|off)/i.test(text);
  return {
    code: 'wrong-type',
    title: `${subject} must be ${EXPECTED[expected]}, but is ${describeType(node)}`,
    help: {
      text: 'Write one value, in quotes if it holds a colon and a space.',
      flag: 'Write it without quotes.',
      integer: 'Write digits, without quotes.',
      list: 'Start each item on its own line, with a dash and a space.',
      mapping: 'Write `key: value` lines, with a space after each colon.',
    }[expected],
    marks: [mark(node, describeType(node))],
    proposals: [
      expected === 'list' && { title: 'Make it a list of one item', edits: replaceValue(node, [verbatim(node)]) },
      expected === 'list' &&
        name === 'labels' && {
          title: 'Make it the `pairs` of one item',
          edits: replaceValue(node, [{ pairs: verbatim(node) }]),
        },
      expected === 'mapping' &&
        name === 'replacements' &&
        text !== '' && { title: 'Write `path:` before it', edits: replaceValue(node, { path: text }) },
      expected === 'mapping' && { title: 'Write it without dashes', edits: withoutDashes(node) },
      ...(expected === 'flag' && unquoted === false ? [meant, !meant] : []).map((value) => ({
        title: `Write \`${value}\``,
        edits: replaceValue(node, value),
      })),
      unquoted !== false &&
        ['flag', 'integer'].includes(expected) && {
          title: 'Remove the quotes',
          edits: replaceValue(node, expected === 'flag' ? unquoted === 'true' : unquoted),
        },
    ],
  };
}

export function describeType({ kind, tag }: Node): string {
  if (kind !== 'scalar') return kind === 'mapping' ? 'a mapping' : 'a list';
  return { '!!int': 'a number', '!!float': 'a number', '!!bool': 'a boolean', '!!null': 'empty' }[tag] ?? 'a string';
}

/** A list of mappings as one mapping, if no key repeats. */
export function withoutDashes(list: Node): Edit[] {
  const items = itemsOf(writtenAt(list)?.node);
  const entries = items.flatMap((item) => (item.kind === 'mapping' ? item.entries : []));
  const fields = new Map(entries.map(({ key, value }) => [textOf(key), verbatim(value)]));
  const fits = items.length > 0 && items.every(({ kind }) => kind === 'mapping') && fields.size === entries.length;
  return fits ? replaceValue(list, Object.fromEntries(fields)) : [];
}

/** An old project has such a list in every layer, so the fix changes them all at once. */
function patchesAreStrings(node: Node, { workspace }: FailureContext): ErrorFinding {
  const layers = referencesFrom(workspace, workspace.dir).flatMap(({ isLayer, path }) => (isLayer && path) || []);
  const bare = [...new Set([pathIn(workspace.dir), ...layers])]
    .flatMap((dir) => itemsOf(settingOf(kustomizationIn(workspace, dir), 'patches')?.value))
    .filter(({ tag }) => tag === '!!str');
  const isInline = (item: Node): boolean => textOf(item).includes('\n');
  return {
    code: 'patches-are-strings',
    title: `${quoted(textOf(node))} is a plain string under \`patches\`, but each entry needs \`path:\` or \`patch:\``,
    details: [
      'Releases before 5.0.0 accepted a plain list of file names here, so old examples and reports often have one.',
    ],
    marks: [mark(node, 'a plain string'), ...bare.slice(0, MOST_CHOICES).map((item) => mark(item, 'this one too'))],
    proposals: [
      {
        title: `Write \`${bare.every(isInline) ? 'patch' : 'path'}:\` before each entry`,
        edits: bare.flatMap((item) => replaceValue(item, { [isInline(item) ? 'patch' : 'path']: textOf(item) })),
      },
    ],
  };
}

function notAString(node: Node, name: string): ErrorFinding {
  const written = writtenAt(node);
  const text = written ? textAt(written.span) : textOf(node);
  const key = textOf(written?.entry?.key) || name;
  return {
    code: 'value-not-a-string',
    title: `${quoted(text)} is read as ${describeType(node)}, but ${quoted(key)} must be a string`,
    details: [
      node.tag === '!!bool'
        ? 'Without quotes, `true`, `false`, `yes`, `no`, `on`, `off`, `y` and `n` are booleans here.'
        : 'Without quotes, anything that looks like a number is read as a number, such as `1.20` or the commit `7210e3`.',
    ],
    marks: [mark(node, describeType(node))],
    proposals: [{ title: `Quote it: ${quoted(`"${text}"`)}`, edits: quoteAsWritten(node) }],
  };
}

function literalIsMapping(node: Node): ErrorFinding {
  const written = writtenAt(node);
  const text = written ? textAt(written.span) : '';
  const [entry] = written?.node.kind === 'mapping' ? written.node.entries : [];
  const hasEquals = textOf(entry?.key).includes('=');
  const pairs = entry?.value.kind === 'scalar' && `${textOf(entry.key)}=${entry.value.value}`;
  return {
    code: 'literal-is-a-mapping',
    title: `The literal ${quoted(text)} is read as a mapping`,
    details: [
      'A literal is one string, `KEY=value`. A colon with a space after it makes YAML read a key and a value instead.',
    ],
    help: 'Put quotes around all of `KEY=value`, not only around the value.',
    marks: [mark(node, 'has a colon and a space')],
    proposals: [
      hasEquals
        ? { title: 'Quote the whole literal', edits: quoteAsWritten(node) }
        : pairs !== false &&
          !text.includes('\n') && { title: `Write it as ${quoted(pairs)}`, edits: replaceValue(node, pairs) },
    ],
  };
}

function patchNotText(node: Node): ErrorFinding {
  const written = writtenAt(node);
  return {
    code: 'inline-patch-not-text',
    title: `\`patch\` takes the text of a patch, but this is ${describeType(node)}`,
    details: ['`|-` after the colon makes the indented lines below it one string.'],
    marks: [mark(written?.entry?.key ?? node, 'no `|-` follows')],
    proposals: [{ title: 'Write `patch: |-`', edits: replaceValue(node, renderYaml(verbatim(node))) }],
  };
}
