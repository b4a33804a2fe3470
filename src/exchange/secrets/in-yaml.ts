// The secrets in manifests, kustomizations and patches. The rules allow for fields that are misspelt or misplaced.
import { describeValue, IN_UNKNOWN_PATCH, splitPair, suspectedByName, type SecretCandidate } from './candidates.ts';
import { CREDENTIAL_WORD, isBareKey, isCredential } from './credentials.ts';
import { isEncodedText } from './encodings.ts';
import { slice, type Excerpt } from './excerpt.ts';
import { childOf, documentsIn, keyOf, textAt, type Field } from './outline.ts';

const SECRET_GENERATOR = /^secrets?[-_ ]?gen/i;
const DATA = /^(?:string[-_]?)?data$/i;
const STRING_DATA = /^string[-_]?data$/i;
/** At the top of a Secret and of its `metadata`, any other field is taken for a value that has slipped out of `data`. */
const HARMLESS_IN_SECRET =
  /^(?:apiVersion|kind|metadata|type|immutable|name|namespace|labels|annotations|sops|\$\w+|generat\w+|uid|resourceVersion|selfLink|(?:creation|deletion)\w+|ownerReferences|finalizers|managedFields|SPDX-\S+)$/i;
const GENERATOR_FILES = /^(?:files?|envs?)$/i;
const HARMLESS_IN_GENERATOR = /^(?:apiVersion|kind|name(?:space|[PS]\w+fix)?|behaviou?r|type|immutable|disable\w+)$/i;

const IN_SECRET = ' in a Secret';
export const FOR_GENERATOR = ', for a generated Secret';

/** What the documents of a workspace say about each other. */
export class YamlContext {
  readonly secretNames = new Set<string>();
  /** The paths that secret generators name, as written. */
  readonly sources: { file: string; path: string; isEnv: boolean }[] = [];
  readonly patches: { file: string; path: string; target: Field }[] = [];

  read(file: string, field: Field, isInGenerator = false): void {
    const kind = textAt(field, 'kind');
    const isGenerator = isInGenerator || SECRET_GENERATOR.test(keyOf(field)) || SECRET_GENERATOR.test(kind);
    if (isGenerator || /^secret$/i.test(kind)) {
      const name = textAt(childOf(field, 'metadata') ?? field, 'name');
      if (name !== '') this.secretNames.add(name);
    }
    if (isGenerator && GENERATOR_FILES.test(keyOf(field))) {
      for (const { value } of [field, ...field.children]) {
        if (value)
          this.sources.push({ file, path: value.text.replace(/^[^=]*=/, ''), isEnv: /^e/i.test(keyOf(field)) });
      }
    }
    const [target, path] = [childOf(field, 'target'), textAt(field, 'path')];
    if (target && path !== '') this.patches.push({ file, path, target });
    for (const child of field.children) this.read(file, child, isGenerator);
  }

  /** A target with no kind selects every kind, and its name is a pattern that may have a prefix by now. */
  maySelectSecret(target: Field | undefined): boolean {
    if (!target) return false;
    const [kind, name] = [textAt(target, 'kind'), textAt(target, 'name')];
    if (/^\w+$/.test(kind) || /secret/i.test(kind)) return /(?<![a-z])secret/i.test(kind);
    const start = name.replace(/^\^|[.*+?([|$\\].*/g, '');
    return [...this.secretNames].some(
      (known) => name.includes(known) || (start !== name ? known.startsWith(start) : !name),
    );
  }
}

/** `isSecretPatch`: the document is a patch whose target may be a Secret, and so need not say that itself. */
export function candidatesInYaml(document: Field, context: YamlContext, isSecretPatch = false): SecretCandidate[] {
  const found: SecretCandidate[] = [];

  const visit = (field: Field, isPatch: boolean): void => {
    const [key, kind] = [keyOf(field), textAt(field, 'kind')];
    const isTop = field === document;
    // Two documents with no `---` between them have two kinds.
    const saysSecret = field.children.some((child) => /^kind:secret$/i.test(`${keyOf(child)}:${child.value?.text}`));
    const isSecret = saysSecret || (isTop && isUnmarkedSecret(field, isPatch, context));
    if (isSecret) found.push(...secretValues(field, isTop));
    if (SECRET_GENERATOR.test(key) || SECRET_GENERATOR.test(kind)) found.push(...generatorValues(field));
    found.push(...operationValues(field, isPatch), ...replacementValues(field), ...namedValues(field));

    let followsGenerator = false;
    for (const child of field.children) {
      // A `literals` that has lost its indentation.
      if (followsGenerator && /^literals?$/i.test(keyOf(child))) found.push(...literalValues(child));
      else followsGenerator = SECRET_GENERATOR.test(keyOf(child));
      const isPatchText = /^(?:patch|jsonOp)$/i.test(keyOf(child));
      visit(child, isPatchText ? context.maySelectSecret(childOf(field, 'target')) : isPatch);
    }
    for (const inner of embeddedDocuments(field.value, isPatch))
      found.push(...candidatesInYaml(inner, context, isPatch));
  };

  visit(document, isSecretPatch);
  return found;
}

/** YAML or JSON in a string: an inline patch, a settings file, or a resource that an error message quotes. */
function embeddedDocuments(value: Excerpt | undefined, isPatch: boolean): Field[] {
  if (!value || !/: |":/.test(value.text) || !(isPatch || mayHoldSecrets(value.text))) return [];
  if (value.text.includes('\n')) return documentsIn(value);
  const start = value.text.search(/\[?\s*\{.*(?:: |":)/);
  return start < 0 ? [] : documentsIn(slice(value, start)).filter((inner) => inner.value?.text !== value.text);
}

/** A quick test, so that most files need not be parsed. */
export const mayHoldSecrets = (text: string): boolean =>
  CREDENTIAL_WORD.test(text) || /string_?data|target|\/data\//i.test(text);

function isUnmarkedSecret(document: Field, isPatch: boolean, { secretNames }: YamlContext): boolean {
  if (document.children.some((child) => STRING_DATA.test(keyOf(child)))) return true;
  if (!childOf(document, 'data')) return false;
  if (isPatch || /^(?:Opaque$|kubernetes\.io\/)/.test(textAt(document, 'type'))) return true;
  const metadata = childOf(document, 'metadata');
  const kind = textAt(document, 'kind') || textAt(metadata, 'kind');
  return kind === '' ? secretNames.has(textAt(metadata, 'name')) : /^\W*se[cre]{2,4}ts?\W*$/i.test(kind);
}

function secretValues(secret: Field, isTop: boolean): SecretCandidate[] {
  // If `data` is empty, the fields after it are probably its values, with too little indentation.
  let emptyData: string | undefined;
  return secret.children.flatMap((child) => {
    const key = keyOf(child);
    if (DATA.test(key)) {
      emptyData = child.children.length === 0 && !child.value ? key : undefined;
      return dataValues(child, /^data$/i.test(key));
    }
    const isProse = !child.key && child.children.length === 0 && /\s/.test(child.value?.text ?? '');
    // A field with a value has children only if those are misplaced.
    const isUnknown = isTop || emptyData !== undefined || keyOf(secret) === 'metadata' || (secret.key && secret.value);
    const isData = isUnknown && !HARMLESS_IN_SECRET.test(key) && !isProse;
    return isData ? dataValues(child, emptyData === 'data') : secretValues(child, false);
  });
}

/** Every value in and below a field. */
function dataValues(field: Field, isBase64: boolean, reason = IN_SECRET, outerKey = ''): SecretCandidate[] {
  const own = keyOf(field);
  if (own === '$patch' || (outerKey !== '' && isMisplacedHeader(field))) return [];
  const key = own || outerKey;
  const found: SecretCandidate[] = [];
  const add = (name: string, value: Excerpt) => {
    const what = describeValue(name, reason);
    for (const piece of field.isUnparsed ? withoutSyntax(value) : [value])
      found.push({ key: name, value: piece, what, isBase64: isBase64 || field.isBase64 });
  };
  // `data: password=x` and `- password=x` are pairs in the wrong syntax.
  const pair = field.value && (DATA.test(key) || key === '') ? splitPair(field.value) : undefined;
  if (field.value) add(pair?.key ?? key, pair?.value ?? field.value);
  // YAML reads `password: {x7}` and `password=x: 7` with the secret as a key.
  const isValueAsKey = !field.value && field.children.length === 0 && outerKey !== '' && !DATA.test(outerKey);
  if (field.key && (isValueAsKey || own.includes('='))) {
    const { key: name, value } = splitPair(field.key);
    add(name || outerKey, value);
    for (const each of found) [each.key, each.what] = [name || outerKey, describeValue(name || outerKey, reason)];
  }
  return [...found, ...field.children.flatMap((child) => dataValues(child, isBase64, reason, key))];
}

const isMisplacedHeader = (field: Field): boolean =>
  /^(?:kind: Secret|apiVersion: v1|type: (?:Opaque|kubernetes\.io\/.*))$/.test(`${keyOf(field)}: ${field.value?.text}`);

/** Leaves out the characters that cause the syntax error. They are not replaced, so the copy has that error too. */
function withoutSyntax(value: Excerpt): Excerpt[] {
  if (value.text.startsWith('{{')) return [value];
  const rest = slice(value, /^[@`%*&!#{|>,]/.test(value.text) ? 1 : 0);
  const colon = rest.text.search(/:(?:\s|$)/);
  return colon < 0 ? [rest] : [slice(rest, 0, colon), slice(rest, colon + 1)];
}

function generatorValues(field: Field): SecretCandidate[] {
  const isPair = /=/.test(field.value?.text ?? keyOf(field));
  if (isPair && !HARMLESS_IN_GENERATOR.test(keyOf(field))) return literalValues(field);
  let followsLiterals = false;
  return field.children.flatMap((child) => {
    const key = keyOf(child);
    if (/^(?:options|metadata|labels|annotations|files?)$/i.test(key)) {
      return child.children.filter((inner) => /^lit/i.test(keyOf(inner))).flatMap(literalValues);
    }
    const isLiterals = /^(?:lit|values?$)/i.test(key) || DATA.test(key);
    const hasSlipped = followsLiterals && child.value && !HARMLESS_IN_GENERATOR.test(key) && !GENERATOR_FILES.test(key);
    followsLiterals ||= isLiterals;
    return isLiterals || hasSlipped ? literalValues(child) : generatorValues(child);
  });
}

function literalValues(field: Field): SecretCandidate[] {
  const key = keyOf(field);
  const isList = key === '' || /^(?:lit\w*|values?|envs?)$/i.test(key) || DATA.test(key) || SECRET_GENERATOR.test(key);
  if (!isList) return dataValues(field, false, FOR_GENERATOR);
  const inner = field.children.flatMap((child) =>
    // A field of the generator that is indented too far.
    GENERATOR_FILES.test(keyOf(child)) || keyOf(child) === 'options' ? [] : literalValues(child),
  );
  if (!field.value || isBareKey(field.value.text)) return inner;
  const equals = field.value.text.search(/(?<=^[\w ./[\]-]{1,253})=(?!=*$)/);
  const pair =
    equals < 0
      ? splitPair(field.value)
      : { key: field.value.text.slice(0, equals), value: slice(field.value, equals + 1) };
  const values = field.isUnparsed ? withoutSyntax(pair.value) : [pair.value];
  return [...values.map((value) => ({ key: pair.key, value, what: describeValue(pair.key, FOR_GENERATOR) })), ...inner];
}

/** An operation of a JSON patch. Only a Secret has `stringData`. */
function operationValues(operation: Field, isPatch: boolean): SecretCandidate[] {
  const value = childOf(operation, 'value');
  const path = value ? textAt(operation, 'path') : '';
  const [, name = '', key] = /^\/?(data|stringData)(?:\/(.*))?$/i.exec(path) ?? [];
  if (value && name !== '' && (isPatch || STRING_DATA.test(name))) {
    return dataValues({ ...value, key: undefined }, /^data$/i.test(name), IN_SECRET, key ?? name);
  }
  if (name !== '' && value?.value && isEncodedText(value.value.text))
    return [{ ...IN_UNKNOWN_PATCH, value: value.value, isBase64: true }];
  const last = path.slice(path.lastIndexOf('/') + 1);
  return value?.value && isCredential(last, value.value.text) ? [suspectedByName(last, value.value)] : [];
}

function replacementValues(replacement: Field): SecretCandidate[] {
  const value = childOf(replacement, 'sourcevalue')?.value;
  const writesData = (target: Field) =>
    textAt(childOf(target, 'select'), 'kind') === 'Secret' &&
    childOf(target, 'fieldpaths')?.children.some((path) => /^(?:data|stringData)\./.test(path.value?.text ?? ''));
  return value && childOf(replacement, 'targets')?.children.some(writesData)
    ? [{ key: '', value, what: 'A value that a replacement puts in a Secret' }]
    : [];
}

/** `password: x`, an entry of `env`, and `--password` followed by its value in `args`. */
function namedValues(field: Field): SecretCandidate[] {
  const pairs: [name: string, value: Excerpt | undefined][] = [
    [keyOf(field), field.isUnparsed ? undefined : field.value],
    [textAt(field, 'name'), childOf(field, 'value')?.value],
  ];
  for (const [index, { value }] of field.children.entries()) {
    const next = field.children[index + 1]?.value;
    if (value && /^--?[\w.-]+$/.test(value.text) && !next?.text.startsWith('-')) pairs.push([value.text, next]);
  }
  return pairs.flatMap(([name, value]) =>
    value && isCredential(name, value.text.trim()) ? suspectedByName(name, value) : [],
  );
}
