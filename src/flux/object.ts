// Reads the Flux Kustomization from its file.
import { memoize } from '../base/index.ts';
import { decodeConfig, loadFile, parseOnce, within, type ReadContext } from '../engine/index.ts';
import { goQuote } from '../go/index.ts';
import { flag, listOf, mapOf, struct, text, type Decoded, type FluxReference, shapes } from '../model/index.ts';
import {
  documentRanges,
  mapping,
  nodeAsJson,
  parseDocument,
  type Scalar,
  type Source,
  type Span,
} from '../yaml/index.ts';
import { inStage, refuse } from './errors.ts';

const pairs = mapOf(text);
const reference = struct('meta.Reference', { apiVersion: text, kind: text, name: text, namespace: text });

/** It has the fields that do not change the output too, since a wrong type in any of them is an error. */
const SPEC = struct('v1.KustomizationSpec', {
  path: text,
  targetNamespace: text,
  namePrefix: text,
  nameSuffix: text,
  patches: listOf(struct('kustomize.Patch', { patch: text, target: shapes.selector })),
  images: listOf(struct('kustomize.Image', { name: text, newName: text, newTag: text, digest: text })),
  components: listOf(text),
  ignoreMissingComponents: flag,
  commonMetadata: struct('v1.CommonMetadata', { labels: pairs, annotations: pairs }),
  postBuild: struct('v1.PostBuild', {
    substitute: pairs,
    substituteFrom: listOf(struct('v1.SubstituteReference', { kind: text, name: text, optional: flag })),
  }),
  interval: text,
  retryInterval: text,
  timeout: text,
  sourceRef: reference,
  dependsOn: listOf(reference),
  healthChecks: listOf(reference),
  healthCheckExprs: listOf(reference),
  decryption: struct('v1.Decryption', { provider: text, secretRef: reference }),
  kubeConfig: struct('meta.KubeConfigReference', { secretRef: reference, configMapRef: reference }),
  serviceAccountName: text,
  deletionPolicy: text,
  prune: flag,
  suspend: flag,
  force: flag,
  wait: flag,
});

const OBJECT = struct('v1.Kustomization', { apiVersion: text, kind: text, metadata: shapes.objectMeta, spec: SPEC });

export interface FluxObject {
  readonly name: Scalar;
  readonly namespace: Scalar;
  readonly spec: Decoded<typeof SPEC>;
}

export function readFluxObject(build: ReadContext, { file, name }: FluxReference): FluxObject {
  return inStage('object', 'failed to get kustomization object', () => {
    const folder = { root: '/', parent: undefined, isRestricted: false, repository: undefined, url: undefined };
    const { source } = loadFile({ build, folder }, { value: build.tree.resolve(file), span: undefined });
    return (
      findObject(build, source, name) ??
      refuse('object-missing', name, { source, start: 0, end: 0 }, `no Flux Kustomization '${name}' in file '${file}'`)
    );
  });
}

/** Flux decodes every document before the wanted one as a Kustomization too, whatever its kind. */
function findObject(build: ReadContext, source: Source, wanted: string): FluxObject | undefined {
  for (const { separatorStart: start, end } of rangesOf(source)) {
    const object = parseOnce(build, source, `flux ${start} ${end}`, () => readDocument(build, { source, start, end }));
    if (object?.name.value === wanted) return object;
  }
  return undefined;
}

const rangesOf = memoize(({ text: written }: Source) => documentRanges(written));

/** Undefined for a document of another kind. */
function readDocument({ budget, flags }: ReadContext, span: Span): FluxObject | undefined {
  const tree = within({ in: 'yaml-to-json' }, () => {
    const { root } = parseDocument(span, 'v2', budget);
    return root && nodeAsJson(root);
  });
  if (!tree) return undefined;
  const { apiVersion, kind, metadata, spec: given } = decodeConfig(tree, OBJECT, { flags });
  const spec = given ?? decodeConfig(mapping([], tree.span), SPEC, { flags });
  for (const key of ['interval', 'retryInterval', 'timeout'] as const)
    if (spec.given.has(key)) checkDuration(spec[key]);
  const isFlux = apiVersion.value.startsWith('kustomize.toolkit.fluxcd.io/') && kind.value === 'Kustomization';
  return isFlux && metadata?.name.span ? { name: metadata.name, namespace: metadata.namespace, spec } : undefined;
}

const DURATION = /^[-+]?(?:0|(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[nuµμm]?s|m|h))+)$/;

function checkDuration({ value, span }: Scalar): void {
  if (!DURATION.test(value)) refuse('duration', value, span, `time: invalid duration ${goQuote(value)}`);
}
