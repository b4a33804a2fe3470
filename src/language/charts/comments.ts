// Reads a `values.yaml` as documentation: the comments that belong to each key, and its default as it is written.
import type { OutlineNode } from '../../yaml/index.ts';

const COMMENT = /^(\s*)#+ ?(.*)$/;
/** Two common generators of READMEs name the key, so that the comment can stand anywhere. */
const NAMED = /^\s*#+ *(?:@param +(\S+) +(?:\[[^\]]*\] +)?|(\S+) +-- +)(.*)$/gm;

export function commentsIn(text: string) {
  const lines = text.split('\n');
  let offset = 0;
  const lineNumbers = new Map(lines.map((line, index) => [(offset += line.length + 1) - line.length - 1, index]));
  const named = new Map(Array.from(text.matchAll(NAMED), ([, param, key, words]) => [param ?? key, words]));
  const lineOf = (node: OutlineNode): number => lineNumbers.get(node.lineStart) ?? 0;

  /** The comment lines next to a node, for as long as their indent fits. */
  function run(node: OutlineNode, step: 1 | -1, fits: (indent: number) => boolean): string[] {
    const found = [];
    for (let at = lineOf(node) + step; !node.isFlow; at += step) {
      const [, indent, words = ''] = COMMENT.exec(lines[at] ?? '') ?? [];
      if (indent === undefined || !fits(indent.length)) break;
      found.push(words.trimEnd());
    }
    return step < 0 ? found.toReversed() : found;
  }

  /** What follows the key on its line: the value, and the comment. */
  function restOfLine(node: OutlineNode): [value: string, comment: string] {
    const { keyAt, valueAt, lineStart } = node;
    if (!keyAt) return ['', ''];
    if (node.isFlow) return [valueAt ? text.slice(valueAt.start, valueAt.end) : '', ''];
    const rest = text.slice(keyAt.end, lineStart + lines[lineOf(node)]!.length);
    const valueEnd = valueAt?.style === 'quoted' ? valueAt.end - keyAt.end : 0;
    const comment = /\s#+ ?(.*)$/.exec(rest.slice(valueEnd));
    const value = comment ? rest.slice(0, valueEnd + comment.index) : rest;
    return [value.replace(/^\s*:\s*(?:&\S+\s*)?/, '').trim(), comment?.[1] ?? ''];
  }

  return {
    about(node: OutlineNode, path: readonly string[]): string | undefined {
      // A comment that is indented further belongs to the key before.
      const above = run(node, -1, (indent) => indent <= node.column);
      const start = above.findLastIndex((line) => line.startsWith('-- '));
      const own = above.slice(Math.max(0, start)).filter((line) => !line.startsWith('@'));
      const words = [named.get(path.join('.')) ?? own.join('\n').replace(/^-- /, ''), restOfLine(node)[1]];
      return words.join('\n').trim() || undefined;
    },

    exampleUnder(node: OutlineNode): string | undefined {
      return node.children.length > 0
        ? undefined
        : run(node, 1, (indent) => indent > node.column).join('\n') || undefined;
    },

    /** A block list or a block string comes with its lines. */
    valueOf(node: OutlineNode): string {
      const [value] = restOfLine(node);
      if (node.isFlow || !node.keyAt || !(/^[|>]/.test(value) || (value === '' && node.children[0]?.key === '-')))
        return value;
      const block = [value];
      for (let at = lineOf(node) + 1; at < lines.length; at++) {
        const [line, indent] = [lines[at]!, lines[at]!.search(/\S/)];
        if (indent >= 0 && indent <= node.column && line[indent] !== '-') break;
        block.push(line.slice(node.column));
      }
      return block.join('\n').trimEnd();
    },
  };
}
