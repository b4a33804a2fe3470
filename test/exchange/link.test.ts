import { createHash } from 'node:crypto';
import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { NEWEST_RELEASE } from '../../src/model/releases.ts';
import { adviseOnLength } from '../../src/exchange/link.ts';
import { DICTIONARY } from '../../src/exchange/link/dictionary.ts';
import { fromLink, LinkError, toLink } from '../../src/index.ts';
import PINNED from './pinned-links.json' with { type: 'json' };

const WORKSPACE = { files: { 'base/kustomization.yaml': 'namePrefix: a-\n' }, dir: 'base', release: '5.0.4' };
const LINK = toLink(WORKSPACE);
const PAGE = 'https://example.com/play/?theme=dark';

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');

/** A second writer, made from docs/link-format.md and Node's own libraries. */
function linkTo(payload: string | Uint8Array): string {
  const data = deflateRawSync(payload, { dictionary: Buffer.from(DICTIONARY) }).toString('base64url');
  return `#v1.${data.length + 8}.${data}${sha256(data).slice(0, 8)}`;
}

function faultOf(action: () => unknown): string {
  try {
    action();
    return 'none';
  } catch (thrown) {
    if (thrown instanceof LinkError) return thrown.code;
    throw thrown;
  }
}

describe('links already made', () => {
  // Users hold such links. Add to pinned-links.json, and never change what is there.
  test.each(PINNED)('$about', ({ link, workspace }) => {
    const plain = JSON.stringify(fromLink(link), (_, value) => (value instanceof Uint8Array ? [...value] : value));
    expect(JSON.parse(plain)).toEqual(JSON.parse(workspace));
  });

  test('the dictionary is frozen', () => {
    expect(sha256(DICTIONARY)).toBe('3d5824c6af928720e094ce348cf2880c71273888db88f9aa5691a1431e8430b5');
  });
});

describe('a round trip', () => {
  const odd = fc.constantFrom('\ufeff', '\ud800', '\udc00', '\0', '\r\n', '"', '\\', '😀', 'kind: Kustomization\n');
  const text = fc.string({ unit: fc.oneof(odd, fc.string({ unit: 'binary', maxLength: 1 })), size: 'medium' });
  const name = fc.oneof(
    fc.constantFrom('__proto__', 'toJSON', '$bytes', '9000', '..a'),
    text.map((each) => `f${each.replaceAll('/', '')}`),
  );
  const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join('/'));
  const files = fc.array(fc.tuple(path, fc.oneof(text, fc.uint8Array()))).map((entries) => Object.fromEntries(entries));
  const workspace = fc.record(
    {
      files,
      dir: path,
      release: text,
      folders: fc.array(path),
      openFile: path,
      loadRestrictor: fc.constantFrom('none', 'rootOnly'),
    },
    { requiredKeys: ['files', 'dir', 'release'], noNullPrototype: true },
  );

  test('gives back any workspace', () => {
    const property = fc.property(workspace, (original) => {
      expect(toLink(original)).toMatch(/^#v1\.\d+\.[\w-]+[\da-f]$/);
      expect(fromLink(toLink(original))).toEqual(original);
    });
    fc.assert(property, { seed: 710, numRuns: 300 });
  });

  test('gives back a large one', () => {
    const hashes = Array.from({ length: 20_000 }, (_, at) => sha256(String(at)));
    const large = {
      ...WORKSPACE,
      files: { text: hashes.join('\nkind: Service\n'), bytes: Buffer.from(hashes.join(''), 'hex') },
    };
    const opened = fromLink(toLink(large));
    expect(opened.files.text === large.files.text).toBe(true);
    expect(large.files.bytes.equals(opened.files.bytes as Uint8Array)).toBe(true);
  });

  test('names the release', () => {
    expect(fromLink(toLink({ files: {}, dir: '.' })).release).toBe(NEWEST_RELEASE);
  });

  test('keeps fields that it does not know', () => {
    const future = { ...WORKSPACE, note: 'Hi', remotes: [{ files: { 'logo.png': new Uint8Array([0, 255]) } }] };
    expect(fromLink(toLink(future))).toEqual(future);
  });
});

describe('a link on its way', () => {
  test.each([
    ['in a whole URL', PAGE + LINK],
    ['without its "#"', LINK.slice(1)],
    ['at the end of a sentence', `(see ${PAGE}${LINK}).`],
    ['in Markdown', `[this](${PAGE}${LINK.replaceAll('_', '\\_')}) fails`],
    ['in angle brackets', `<${PAGE}${LINK}|repro>`],
    ['with a tracking parameter', `${PAGE}${LINK}?utm_source=chat`],
    ['percent-encoded', encodeURIComponent(PAGE + LINK).replaceAll('.', '%2E')],
    ['percent-encoded twice', encodeURIComponent(encodeURIComponent(PAGE + LINK))],
    ['wrapped and quoted in a mail', LINK.replace(/.{20}/g, '$&\r\n> ')],
    ['wrapped, then pasted in the address bar', LINK.replace(/.{20}/g, '$&%20')],
    ['with invisible breaks', LINK.replace(/.{20}/g, '$&\u200b\u00ad')],
    ['with invisible breaks, in the address bar', new URL(PAGE + LINK.replace(/.{20}/g, '$&\u200b')).href],
  ])('opens %s', (_, text) => {
    expect(fromLink(text)).toEqual(WORKSPACE);
  });

  test('is called cut, wherever it is cut', () => {
    for (let length = '#v1'.length; length < LINK.length; length++) {
      for (const after of ['', '…', '...)']) expect(faultOf(() => fromLink(LINK.slice(0, length) + after))).toBe('cut');
    }
  });

  test('is called altered, whichever character of its data changes', () => {
    for (let at = LINK.lastIndexOf('.') + 1; at < LINK.length; at++) {
      const changed = LINK.slice(0, at) + (LINK[at] === 'a' ? 'b' : 'a') + LINK.slice(at + 1);
      expect(faultOf(() => fromLink(changed))).toBe('altered');
    }
  });
});

describe('refusals', () => {
  const manyFiles = Object.fromEntries(Array.from({ length: 20_001 }, (_, at) => [at, '']));

  test.each([
    ['not-a-link', 'a URL with another fragment', () => `${PAGE}#lesson=3`],
    ['newer-version', 'a later format', () => '#v2.whatever'],
    ['too-large', 'a deflate bomb', () => linkTo(new Uint8Array(140 * 2 ** 20))],
    ['too-large', 'too many bytes', () => linkTo(JSON.stringify({ files: { a: 'é'.repeat(2 ** 25 + 1) } }))],
    ['too-large', 'too many files', () => linkTo(JSON.stringify({ files: manyFiles }))],
    ['bad-path', 'a file above the root', () => linkTo('{"files":{"a/../../b":""}}')],
    ['bad-path', 'an absolute file', () => linkTo('{"files":{"/a":""}}')],
    ['bad-path', 'a folder above the root', () => linkTo('{"folders":[".."]}')],
    ['bad-path', 'a build above the root', () => linkTo('{"dir":"../a"}')],
    ['malformed', 'what is not JSON', () => linkTo('files')],
    ['malformed', 'what is not a record', () => linkTo('[]')],
    ['malformed', 'a file that is a number', () => linkTo('{"files":{"a":1}}')],
    ['malformed', 'a question of no known kind', () => linkTo('{"questions":[{"why":"a"}]}')],
    ['malformed', 'a question of two kinds', () => linkTo('{"questions":[{"expected":"a: b","absent":7}]}')],
    ['malformed', 'a question about line 0', () => linkTo('{"questions":[{"input":{"file":"a","line":0,"text":""}}]}')],
    ['malformed', 'an absent field with no kind', () => linkTo('{"expectedAbsent":[{"name":"a"}]}')],
    ['malformed', 'a switch that is text', () => linkTo('{"expectedPartial":"yes"}')],
    ['too-large', 'too many questions', () => linkTo(JSON.stringify({ questions: Array(201).fill({ expected: '' }) }))],
    ['malformed', 'missing binary content', () => linkTo('{"files":{"a":{"$bytes":5}}}\0abc')],
  ])('%s: %s', (code, _, link) => {
    expect(faultOf(() => fromLink(link()))).toBe(code);
  });

  test('no link is made that would not open', () => {
    expect(faultOf(() => toLink({ files: manyFiles, dir: '.' }))).toBe('too-large');
    expect(faultOf(() => toLink({ files: { '../a': '' }, dir: '.' }))).toBe('bad-path');
  });
});

test('a link written from the specification opens', () => {
  expect(fromLink(linkTo(JSON.stringify(WORKSPACE)))).toEqual(WORKSPACE);
});

test('advice names the greatest limit that a URL is past', () => {
  const limits = [2000, 2001, 4001, 70_000].map((length) => adviseOnLength(length)?.limit);
  expect(limits).toEqual([undefined, 2000, 4000, 65_536]);
});
