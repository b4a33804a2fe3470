// Where in a text the secrets are. `yaml` reads on past a syntax error, and the file may be the broken one.
import { isAlias, isMap, isScalar, isSeq, parseAllDocuments, type Document } from 'yaml';
import { CREDENTIAL_WORD, credentialsIn, isCredential } from './credentials.ts';

export interface Spot {
  start: number;
  end: number;
  /** Backticks mark the user's own names. It never holds the secret. */
  what: string;
  /** Equal values get the same stand-in, so that a build that merges or compares them still behaves alike. */
  value: string;
  /** The text that takes its place. */
  write: (standIn: string) => string;
}

const PRIVATE_KEY =
  /(?<=-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]){0,200})(?!\\[rn])[^\s-](?:[^"'-]|-(?!--))*/g;
/** "-----BEGIN " in base64, as in a kubeconfig. */
const ENCODED_PEM = /LS0tLS1CRUdJTi[\w+/]+=*/g;

/** What is a secret by its shape, wherever it stands. */
export function shapeSpots(text: string): Spot[] {
  const credentials = credentialsIn(text).map((found): Spot => ({
    ...found,
    end: found.start + found.value.length,
    write: (standIn) => standIn,
  }));
  return [...privateKeySpots(text), ...credentials];
}

function privateKeySpots(text: string): Spot[] {
  const spot = (start: number, value: string, write: Spot['write']) => ({
    start,
    end: start + value.length,
    what: 'A private key',
    value,
    write,
  });
  const plain = text.includes('PRIVATE KEY') ? [...text.matchAll(PRIVATE_KEY)] : [];
  return [
    ...plain.map(({ 0: body, index }) => spot(index, body.replace(/(?:\s|\\[rn])+$/, ''), (standIn) => standIn)),
    ...[...text.matchAll(ENCODED_PEM)]
      .filter(([encoded]) => decoded(encoded).includes('PRIVATE KEY'))
      .map(({ 0: encoded, index }) => spot(index, encoded, btoa)),
  ];
}

type Generated = 'Secret' | 'ConfigMap';

export function envSpots(text: string, kind: Generated): Spot[] {
  const lines = [...text.matchAll(/^([ \t\ufeff]*([^\s#=][^=\r\n]*)=)([^\r\n]+)/gm)];
  return lines.flatMap(({ 1: head = '', 2: key = '', 3: value = '', index }): Spot[] => {
    const [start, what] = [index + head.length, describePair(key, value, kind)];
    return what ? [{ start, end: start + value.length, what, value, write: (standIn) => standIn }] : [];
  });
}

/** Undefined for a generator's pair that is no secret. */
function describePair(key: string, value: string, kind: Generated): string | undefined {
  if (kind === 'Secret') return `The value of \`${key}\`, for a generated Secret`;
  return isCredential(key, value) ? describeCredential(key) : undefined;
}

const describeCredential = (name: string): string => `The value of \`${name}\`, going by its name`;

/** `isSecretPatch`: the text is a patch whose target is a Secret, and so need not say that itself. */
export function yamlSpots(text: string, isSecretPatch = false): Spot[] {
  if (!isSecretPatch && !CREDENTIAL_WORD.test(text)) return [];
  const documents = parseAllDocuments(text, { uniqueKeys: false, schema: 'failsafe', prettyErrors: false });
  return documents.flatMap((document) => new YamlSecrets(text, document).within(document.contents, isSecretPatch));
}

/** The patch files that a kustomization aims at Secrets, as it writes their paths. */
export function secretPatchPaths(text: string): string[] {
  if (!text.includes('Secret')) return [];
  const [document] = parseAllDocuments(text, { uniqueKeys: false, schema: 'failsafe', prettyErrors: false });
  const patches = ['patches', 'patchesJson6902'].flatMap((key) => itemsOf(at(document?.contents, key)));
  return patches.filter(aimsAtSecret).map((patch) => textOf(at(patch, 'path')));
}

class YamlSecrets {
  readonly #text: string;
  readonly #document: Document;

  constructor(text: string, document: Document) {
    this.#text = text;
    this.#document = document;
  }

  within(node: unknown, isSecretPatch = false): Spot[] {
    if (isSeq(node)) return node.items.flatMap((item) => this.within(item, isSecretPatch));
    if (isScalar(node)) return this.#inline(node, isSecretPatch);
    if (!isMap(node)) return [];
    const kind = textOf(at(node, 'kind'));
    const [, patched, key] = (isSecretPatch && /^\/(data|stringData)(?:\/(.*))?$/.exec(textOf(at(node, 'path')))) || [];
    return [
      ...(kind === 'Secret' || isSecretPatch
        ? ['data', 'stringData'].flatMap((name) => this.#values(at(node, name), name))
        : []),
      ...(patched ? this.#values(at(node, 'value'), patched, key) : []),
      ...(['Secret', 'ConfigMap'] as const).flatMap((made) =>
        (kind === `${made}Generator` ? [node] : itemsOf(at(node, `${made}Generator`)))
          .flatMap((generator) => itemsOf(at(generator, 'literals')))
          .flatMap((literal) => this.#literal(literal, made)),
      ),
      ...(kind === 'ConfigMap' ? pairsOf(at(node, 'data')) : []).flatMap((pair) => this.#named(pair.key, pair.value)),
      // An entry of `env`, wherever a patch puts it.
      ...this.#named(at(node, 'name'), at(node, 'value')),
      ...node.items.flatMap(({ value }) => this.within(value, value === at(node, 'patch') && aimsAtSecret(node))),
    ];
  }

  #values(node: unknown, field: string, key = field): Spot[] {
    const own = this.#resolved(node);
    if (isMap(own))
      return own.items.flatMap((pair) =>
        textOf(pair.key) === '$patch' ? [] : this.#values(pair.value, field, textOf(pair.key)),
      );
    const [text, isEncoded] = [textOf(own), field === 'data'];
    if (/^(?:null|~|)$/.test(text)) return [];
    const write = (standIn: string) => JSON.stringify(isEncoded ? btoa(standIn) : standIn);
    return this.#spot(own, `The value of \`${key}\` in a Secret`, isEncoded ? decoded(text) : text, write);
  }

  #named(name: unknown, node: unknown): Spot[] {
    const own = this.#resolved(node);
    if (!isCredential(textOf(name), textOf(own))) return [];
    return this.#spot(own, describeCredential(textOf(name)), textOf(own), (standIn) => JSON.stringify(standIn));
  }

  #literal(node: unknown, kind: Generated): Spot[] {
    const own = this.#resolved(node);
    const [, key = '', value = ''] = /^([^=]*)=([^]+)$/.exec(textOf(own)) ?? [];
    const write = (standIn: string) =>
      isScalar(own) && own.type === 'PLAIN' ? `${key}=${standIn}` : JSON.stringify(`${key}=${standIn}`);
    const what = value && describePair(key, value, kind);
    return what ? this.#spot(own, what, value, write) : [];
  }

  /** YAML in a string, such as an inline patch. */
  #inline(node: unknown, isSecretPatch: boolean): Spot[] {
    if (!isScalar(node) || !node.range || !textOf(node).includes(':')) return [];
    const [from, to] = node.range;
    if (node.type === 'BLOCK_LITERAL') {
      const offset = this.#text.indexOf('\n', from) + 1;
      const inner = yamlSpots(this.#text.slice(offset, to), isSecretPatch);
      return inner.map((spot) => ({ ...spot, start: spot.start + offset, end: spot.end + offset }));
    }
    // Offsets cannot be followed through escapes, so the whole string is written again.
    const text = textOf(node);
    const inner = node.type === 'PLAIN' ? [] : yamlSpots(text, isSecretPatch);
    const [first] = inner;
    return first
      ? this.#spot(node, first.what, first.value, (standIn) => JSON.stringify(rewrite(text, inner, () => standIn)))
      : [];
  }

  #spot(node: unknown, what: string, value: string, write: Spot['write']): Spot[] {
    if (!isScalar(node) || !node.range) return [];
    const [start, end] = node.range;
    return [{ start, end: start + this.#text.slice(start, end).trimEnd().length, what, value, write }];
  }

  #resolved(node: unknown): unknown {
    return isAlias(node) ? node.resolve(this.#document) : node;
  }
}

/** In order, and of two that overlap, the outer. */
export function distinct(spots: Spot[]): Spot[] {
  let reached = 0;
  return spots
    .toSorted((left, right) => left.start - right.start || right.end - left.end)
    .filter(({ start, end }) => start >= reached && (reached = end) > 0);
}

export function rewrite(text: string, spots: Spot[], standInFor: (value: string) => string): string {
  const kept = distinct(spots);
  const pieces = kept.map(
    ({ start, value, write }, index) => text.slice(kept[index - 1]?.end ?? 0, start) + write(standInFor(value)),
  );
  return pieces.join('') + text.slice(kept.at(-1)?.end ?? 0);
}

/** kustomize reads the fields of a kustomization in any letter case. */
function at(node: unknown, key: string): unknown {
  return isMap(node)
    ? node.items.find((pair) => textOf(pair.key).toLowerCase() === key.toLowerCase())?.value
    : undefined;
}

const itemsOf = (node: unknown): unknown[] => (isSeq(node) ? node.items : []);

const pairsOf = (node: unknown) => (isMap(node) ? node.items : []);

const textOf = (node: unknown): string => (isScalar(node) && typeof node.value === 'string' ? node.value : '');

const aimsAtSecret = (patch: unknown): boolean => textOf(at(at(patch, 'target'), 'kind')) === 'Secret';

function decoded(base64: string): string {
  try {
    return atob(base64);
  } catch {
    return base64;
  }
}
