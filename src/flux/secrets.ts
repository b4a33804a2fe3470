// A dry run masks what SOPS has encrypted. To find it, Flux rewrites the data of every Secret.
import { isBase64 } from '../base/index.ts';
import { printOrFail, runStep, stringNode, type BuiltTop, type WriteRecorder } from '../engine/index.ts';
import type { Resource } from '../model/index.ts';
import {
  childCount,
  field,
  isNull,
  mapValues,
  scalar,
  textOf,
  toJsonValue,
  withEntries,
  withoutKey,
  withValue,
  type Mapping,
  type Node,
  type Scalar,
} from '../yaml/index.ts';
import { inStage, refuse } from './errors.ts';
import type { FluxObject } from './object.ts';

const MASK = '**SOPS**';

/** Gives the mask for a value, or nothing to leave its text. */
type Masker = (value: Node, key: Node) => string | undefined;

export function rewriteSecrets({ context, accumulator, ordered }: BuiltTop, { name }: FluxObject): void {
  const secrets = ordered.filter(({ resource }) => resource.id.kind === 'Secret');
  if (secrets.length === 0) return;
  runStep(context, { kind: 'fluxSecrets', node: name }, (step) => {
    for (const slot of secrets) {
      inStage('afterwards', `failed to mask secret ${slot.resource.id.name} sops data`, () =>
        accumulator.resources.edit(slot, step, (secret, recorder) => ({
          ...secret,
          node: rewritten(recorder, secret),
        })),
      );
    }
  });
}

function rewritten(recorder: WriteRecorder, secret: Resource): Mapping {
  const { text } = printOrFail(secret);
  const { node } = secret;
  if (!text.includes('sops:') || !text.includes('mac: ENC[')) {
    const maskIfEncrypted = (value: string) =>
      value.includes('sops') && value.includes('ENC[') ? btoa(MASK) : undefined;
    return withData(
      recorder,
      node,
      (value, key) => maskIfEncrypted(decoded(value, key)),
      (value) => maskIfEncrypted(textOf(value)),
    );
  }
  const mask = textOf(field(node, 'type')) === 'kubernetes.io/dockerconfigjson' ? JSON.stringify({ mask: MASK }) : MASK;
  return withData(
    recorder,
    without(recorder, node, 'sops'),
    () => btoa(mask),
    () => mask,
  );
}

function decoded(value: Node, key: Node): string {
  const text = textOf(value);
  if (!isBase64(text)) refuse('not-base64', textOf(key), value.write?.span ?? value.span, 'illegal base64 data');
  return atob(text);
}

/** Values of `data` become strings. Those of `stringData`, and all keys, lose their type, so `"5432"` becomes a number. */
function withData(recorder: WriteRecorder, secret: Mapping, maskData: Masker, maskStringData: Masker): Mapping {
  const rewrite = (document: Mapping, name: string, maskOf: Masker, retype: (value: Node) => Scalar): Mapping => {
    const map = field(document, name);
    if (map?.kind !== 'mapping') return document;
    const values = mapValues(map, (value, key) => {
      const mask = maskOf(value, key);
      if (mask !== undefined) return recorder.write(stringNode(mask), value, { span: recorder.step.span });
      const retyped = retype(value);
      return isPrintedAlike(value, retyped) ? value : recorder.write(retyped, value, recorder.sideEffect);
    });
    const entries = values.entries.map(({ key, value }) => ({
      key: scalar(textOf(key), '', 'plain', key.span),
      value,
    }));
    return withValue(document, name, withEntries(values, entries));
  };
  const data = field(secret, 'data');
  const withOwnData =
    data?.kind === 'mapping' && childCount(data) > 0
      ? rewrite(secret, 'data', maskData, (value) => stringNode(isNull(value) ? '' : textOf(value)))
      : without(recorder, secret, 'data');
  return rewrite(withOwnData, 'stringData', maskStringData, (value) => scalar(textOf(value)));
}

function isPrintedAlike(left: Node, right: Node): boolean {
  const [first, second] = [toJsonValue(left), toJsonValue(right)];
  return first.tag === second.tag && textOf(first) === textOf(second);
}

function without(recorder: WriteRecorder, document: Mapping, key: string): Mapping {
  const node = field(document, key);
  if (node) recorder.remove([key], node, 'incidental');
  return withoutKey(document, key);
}
