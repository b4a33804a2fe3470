import { asText, shortSort, type FileContent } from '../../../base/index.ts';
import { compareBytes } from '../../../go/index.ts';
import type { GeneratorArgs, GeneratorOptions, StepEvent } from '../../../model/index.ts';
import { mapping, scalar, type Mapping, type Node, type Scalar, type Span } from '../../../yaml/index.ts';
import { fail } from '../../errors/abort.ts';
import { NO_BUILD_ANNOTATIONS, readBuildAnnotations, showBuildAnnotations } from '../../resource/build-annotations.ts';
import type { LayerContext } from '../../resource/build-context.ts';
import { stringNode, withAnnotationsMap } from '../../resource/metadata.ts';
import { quotedIfAmbiguous } from '../../resource/set-field.ts';
import type { WriteRecorder } from '../../resource/write-recorder.ts';
import type { Generation } from './generator.ts';
import { filesReadBy, loadPairs, type DataPair } from './pairs.ts';

type DataKind = 'ConfigMap' | 'Secret';
type DataArgs = GeneratorArgs & { readonly type?: Scalar };
type Fields = readonly (readonly [key: string, value: Node | false | undefined])[];

const BEHAVIORS = ['create', 'merge', 'replace'];
const BASE64_LINE = 70;
const UTF8 = new TextEncoder();
const UTF16 = new TextDecoder('utf-16le');

/** `shared` is the kustomization's `generatorOptions`, which can turn options on but not off. */
export function dataGenerator(
  context: LayerContext,
  kind: DataKind,
  args: DataArgs,
  shared?: GeneratorOptions,
): Generation {
  const options = [shared, args.options].filter((given) => given !== undefined);
  return {
    kind: kind === 'Secret' ? 'secretGenerator' : 'configMapGenerator',
    node: args.node,
    subject: args.name.value,
    events: overriddenOptions(args.options, shared),
    settings: [shared?.node.span],
    filesRead: filesReadBy(context, args),
    generate(recorder) {
      if (args.name.value === '') fail({ code: 'generator-unnamed', span: args.node.span });
      const pairs = loadPairs(context, args, { span: recorder.step.span });
      const buildAnnotations = {
        ...NO_BUILD_ANNOTATIONS,
        // A misspelt behavior is taken for none.
        behavior: BEHAVIORS.includes(args.behavior.value) ? args.behavior.value : 'unspecified',
        needsHash: !options.some((given) => given.disableNameSuffixHash),
      };
      const annotated = {
        node: withAnnotationsMap(dataDocument(recorder, kind, args, options, pairs)),
        buildAnnotations,
      };
      // The options may set kustomize's own build annotations.
      return options.length > 0 ? readBuildAnnotations(showBuildAnnotations(annotated)) : annotated;
    },
  };
}

function overriddenOptions(own: GeneratorOptions | undefined, shared: GeneratorOptions | undefined): StepEvent[] {
  if (!own || !shared) return [];
  return (['disableNameSuffixHash', 'immutable'] as const).flatMap((name) => {
    const option = own.given.get(name);
    const isOverridden = option && shared[name] && !own[name];
    return isOverridden ? { kind: 'option-ignored', option, why: 'overridden', other: shared.given.get(name) } : [];
  });
}

function dataDocument(
  recorder: WriteRecorder,
  kind: DataKind,
  args: DataArgs,
  options: GeneratorOptions[],
  pairs: DataPair[],
): Mapping {
  const write = <Value extends Node>(value: Value, span: Span = recorder.step.span): Value =>
    recorder.write(value, undefined, { span });
  const text = ({ value, span }: Scalar): Scalar => write(quotedIfAmbiguous(stringNode(value)), span);
  const map = (fields: Fields): Mapping =>
    write(
      mapping(fields.filter((field) => field[1]).map((field) => ({ key: scalar(field[0]), value: field[1] as Node }))),
    );
  const sorted = (fields: Fields): Mapping | false =>
    fields.length > 0 && map(shortSort(fields, ([left], [right]) => compareBytes(left, right)));
  const metadataMap = (name: 'labels' | 'annotations'): Mapping | false => {
    if (options.length === 0) return false;
    const merged = new Map(options.flatMap((given) => [...given[name]]));
    return sorted([...merged].map(([key, { value }]) => [key, text(value)]));
  };

  const values = pairs.map(({ key, value, cause }) => {
    const decoded = kind === 'Secret' ? undefined : asText(value);
    const node = recorder.write(quotedIfAmbiguous(stringNode(decoded ?? base64Lines(value))), undefined, cause);
    return { field: [key, node] as const, isBinary: kind === 'ConfigMap' && decoded === undefined };
  });
  const data = sorted(values.filter(({ isBinary }) => !isBinary).map(({ field }) => field));
  const immutable = options.findLast((given) => given.immutable)?.given.get('immutable');
  const metadata = map([
    ['name', text(args.name)],
    ['namespace', args.namespace.value !== '' && text(args.namespace)],
    ['labels', metadataMap('labels')],
    ['annotations', metadataMap('annotations')],
  ]);
  return map([
    ['apiVersion', text(scalar('v1'))],
    ['kind', text(scalar(kind))],
    ['metadata', metadata],
    ['type', kind === 'Secret' && text(args.type?.value ? args.type : scalar('Opaque'))],
    ['data', data || (kind === 'Secret' && map([]))],
    ['binaryData', sorted(values.filter(({ isBinary }) => isBinary).map(({ field }) => field))],
    ['immutable', immutable && write(scalar('true', '!!bool'), immutable.value.span)],
  ]);
}

/** A value that fills a line is broken into lines, each with its own line end. */
function base64Lines(content: FileContent): string {
  const bytes = typeof content === 'string' ? UTF8.encode(content) : content;
  // `btoa` takes one character for each byte.
  const encoded = btoa(UTF16.decode(new Uint16Array(bytes)));
  return encoded.length < BASE64_LINE ? encoded : encoded.replace(new RegExp(`.{1,${BASE64_LINE}}`, 'g'), '$&\n');
}
