// The kinds of mistake that planted-mistakes.js makes. Each is given one field or list item of the user's YAML, and
// gives edits of the text, or nothing if that kind of mistake cannot be made there.
import { isMap, isScalar, isSeq, parseAllDocuments } from 'yaml';

const KINDS = ['Deployment', 'StatefulSet', 'DaemonSet', 'Service', 'ConfigMap', 'Secret', 'Job'];

/** The answers are tuned on these. */
export const TUNING_KINDS = {
  'misspelt-name': (site, random) => site.key === 'name' && withText(site, misspelt(site.text, random)),
  'wrong-kind': (site, random) =>
    site.key === 'kind' && !(site.isKustomization && !site.parent) && withText(site, random.pick(KINDS)),
  'wrong-namespace': (site, random) =>
    site.key === 'namespace' && withText(site, random.pick(['default', 'staging', `${site.text}-2`])),
  'another-value': (site, random) =>
    !['apiVersion', 'kind', 'name', 'namespace'].includes(site.key) && withText(site, anotherValue(site.text, random)),
  'dropped-entry': (site) => site.isKustomization && (site.isItem || !site.parent) && dropped(site),
  'moved-entry': (site, random, sites) => {
    if (!site.isKustomization || !site.isItem || site.parent.parent || !site.isBlock) return undefined;
    const others = sites.filter(
      (other) => other !== site && other.isKustomization && other.isBlock && other.path === site.path,
    );
    const other = random.pick(others);
    if (!other || other.start === site.end) return undefined;
    const lines = shifted(site.source.slice(site.start, site.end), other.column - site.column);
    return [...(dropped(site) ?? []), { file: other.file, start: other.start, end: other.start, text: lines }];
  },
  'wrong-indent': (site, random) =>
    site.isBlock &&
    site.startsLine && [{ ...site, text: shifted(site.source.slice(site.start, site.end), random.pick([2, -2, -2])) }],
  'misspelt-key': (site, random) =>
    site.keyRange && [
      { file: site.file, start: site.keyRange[0], end: site.keyRange[1], text: misspelt(site.key, random) },
    ],
};

/** These are only for reporting: nobody tunes on their misses. */
export const REPORTING_KINDS = {
  'wrong-api-version': (site) =>
    ['apiVersion', 'version'].includes(site.key) &&
    !(site.isKustomization && !site.parent) &&
    withText(
      site,
      site.text?.replace(/v1\w*$/, (version) => (version === 'v1' ? 'v1beta1' : 'v1')),
    ),
  'flipped-option': (site) => withText(site, { true: 'false', false: 'true' }[site.text]),
  'other-index': (site) =>
    /path|index|from/i.test(site.key ?? site.parent?.key ?? '') &&
    withText(
      site,
      site.text?.replace(/(?<=^|[/.])\d+(?=$|[/.])/, (index) => String(index === '0' ? 1 : index - 1)),
    ),
  'letter-case': (site) =>
    withText(
      site,
      site.text?.replace(/[a-z]/i, (first) =>
        first === first.toUpperCase() ? first.toLowerCase() : first.toUpperCase(),
      ),
    ),
  'dropped-field': (site) => site.parent && !site.isItem && dropped(site),
  'dropped-item': (site) => !site.isKustomization && site.isItem && dropped(site),
  'repeated-item': (site) =>
    site.isItem && site.isBlock && [{ ...site, text: site.source.slice(site.start, site.end).repeat(2) }],
  'pasted-value': (site, random, sites) =>
    site.key && withText(site, random.pick(sites.filter(({ key, text }) => key === site.key && text))?.text),
};

/** Every field and list item of a file, also inside its inline patches. */
export function sitesIn(file, source) {
  const isKustomization = /(^|\/)kustomization(\.ya?ml)?$/i.test(file);
  const lineStart = (offset) => source.lastIndexOf('\n', offset - 1) + 1;
  const sites = [];
  const visit = (node, parent, base) => {
    for (const child of isMap(node) || isSeq(node) ? node.items : []) {
      const [key, value] = isMap(node) ? [child.key, child.value] : [undefined, child];
      if (!value?.range || (key && !isScalar(key))) continue;
      const [first, last] = [base + (key ?? value).range[0], base + value.range[1]];
      const start = lineStart(first);
      const lead = source.slice(start, first);
      const isOneLine = isScalar(value) && !source.slice(base + value.range[0], last).includes('\n');
      const quote = Number(value.type?.startsWith('QUOTE') ?? false);
      const site = {
        file,
        source,
        isKustomization,
        parent,
        path: `${parent?.path ?? ''}/${key?.value ?? '-'}`,
        key: key && String(key.value),
        keyRange: key?.type === 'PLAIN' && [first, base + key.range[1]],
        isItem: !key,
        isBlock: !node.flow && (key ? true : /^ *- +$/.test(lead)),
        startsLine: !key || lead.trim() === '',
        column: lead.search(/\S|$/),
        siblings: node.items.length,
        start,
        end: source.indexOf('\n', last - 1) + 1 || source.length,
        textRange: [base + value.range[0] + quote, last - quote],
      };
      sites.push({ ...site, text: isOneLine ? source.slice(...site.textRange) : undefined });
      if (value.type === 'BLOCK_LITERAL' && site.path.startsWith('/patches')) {
        const body = source.indexOf('\n', base + value.range[0]) + 1;
        visitText(source.slice(body, last), sites.at(-1), body);
      } else visit(value, sites.at(-1), base);
    }
  };
  const visitText = (text, parent, base) => {
    for (const document of parseAllDocuments(text))
      if (document.errors.length === 0) visit(document.contents, parent, base);
  };
  visitText(source, undefined, 0);
  return sites;
}

function withText({ file, text: old, textRange: [start, end] }, text) {
  return Boolean(old && text && text !== old) && [{ file, start, end, text }];
}

/** The only child takes its key with it. The place of a dropped part is what held it. */
function dropped(site) {
  if (!site.isBlock || !site.startsLine) return undefined;
  if (site.siblings === 1) return site.parent && dropped(site.parent);
  const { file, start, end, parent, source } = site;
  return [{ file, start, end, text: '', around: parent ? [parent.start, parent.end] : [0, source.length] }];
}

function shifted(lines, columns) {
  return lines.replace(/^ *(?=\S)/gm, (margin) => ' '.repeat(Math.max(0, margin.length + columns)));
}

function misspelt(text = '', random) {
  const at = random.pick([...text.matchAll(/[a-z](?=[a-z])/gi)])?.index;
  if (at === undefined) return `${text}x`;
  const [one, two] = text.slice(at);
  return text.slice(0, at) + random.pick([two, two + one, one + one + two]) + text.slice(at + 2);
}

function anotherValue(text = '', random) {
  if (/\d/.test(text)) return text.replace(/\d(?!.*\d)/, (digit) => String((Number(digit) % 9) + 1));
  return random.pick([misspelt(text, random), text.replace(/[a-z]+(?!.*[a-z])/i, 'other')]);
}
