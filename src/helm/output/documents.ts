// Cuts rendered files into documents, and puts those in the order in which Helm prints them.
import { lineWithin } from '../../yaml/index.ts';
import type { HelmBehaviours } from '../behaviours.ts';
import { DecodeError, Fields } from '../chart/fields.ts';
import { decode, encode, offsetsOf, skipSpace, skipSpaceBack } from '../data/bytes.ts';
import { inputsOf, NO_ORIGIN, originOfStretch } from '../data/origin.ts';
import { DEBUG_ADVICE, HelmFailure } from '../failure.ts';
import { bytesOfFile } from '../objects/files.ts';
import { folderOf } from '../objects/scopes.ts';
import { movedPart } from '../template/align.ts';
import { callsOf } from '../template/errors.ts';
import type { ChartUse } from '../values/coalesce.ts';
import type { RenderedFile } from './run-templates.ts';

export interface Document {
  readonly file: RenderedFile;
  /** Offsets into the file's text. */
  readonly start: number;
  readonly end: number;
  readonly role: 'manifest' | 'hook' | 'test' | 'crd';
}

const INSTALL_ORDER =
  `PriorityClass Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy PodDisruptionBudget
  ServiceAccount Secret SecretList ConfigMap StorageClass PersistentVolume PersistentVolumeClaim
  CustomResourceDefinition ClusterRole ClusterRoleList ClusterRoleBinding ClusterRoleBindingList Role RoleList
  RoleBinding RoleBindingList Service DaemonSet Pod ReplicationController ReplicaSet Deployment HorizontalPodAutoscaler
  StatefulSet Job CronJob IngressClass Ingress APIService`.split(/\s+/);
const WEBHOOKS = ['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'];
const HOOK_EVENT = /^(?:(?:pre|post)-(?:install|delete|upgrade|rollback)|test|test-success)$/;

const compareText = (left: string, right: string): number => (left < right ? -1 : Number(left > right));

/** Manifests come before hooks. Each are in the order of their kinds, and within a kind in that of their files. */
export function documentsOf(files: readonly RenderedFile[], behaviours: HelmBehaviours): Document[] {
  const order = behaviours.ordersWebhooks ? [...INSTALL_ORDER, ...WEBHOOKS] : INSTALL_ORDER;
  const documents = files
    .filter(({ name }) => !name.endsWith('NOTES.txt'))
    .sort((left, right) => compareText(left.name, right.name))
    .flatMap((file) =>
      split(file.text, behaviours).flatMap(([start, end]) => {
        const { kind, role } = headOf(file, start, end, behaviours);
        const rank = (order.includes(kind) ? order.indexOf(kind) : order.length) + (role === 'manifest' ? 0 : 1000);
        return role ? { file, start, end, role, kind, rank } : [];
      }),
    );
  return documents.sort((left, right) => left.rank - right.rank || compareText(left.kind, right.kind));
}

/** A marker is any line that starts with `---`, except right after another marker. */
function split(text: string, { keepsTrailingSpace }: HelmBehaviours): [start: number, end: number][] {
  const stretches: [number, number][] = [];
  let start = skipSpace(text);
  if (text.startsWith('---', start)) start = skipSpace(text, start + 3);
  for (let marker = text.indexOf('\n---', start); marker >= 0; marker = text.indexOf('\n---', start)) {
    stretches.push([start, skipSpaceBack(text, start, marker)]);
    start = skipSpace(text, marker + 4);
  }
  stretches.push([start, keepsTrailingSpace ? text.length : skipSpaceBack(text, start)]);
  return stretches.filter(([first, last]) => first < last);
}

/** A hook for an event that Helm does not know has no role, and is dropped. */
function headOf(file: RenderedFile, start: number, end: number, { releasePackage }: HelmBehaviours) {
  const text = decode(file.text.slice(start, end));
  try {
    const head = Fields.of({ file: '', text }, `${releasePackage}.SimpleHead`);
    const metadata = head.struct('metadata');
    const [kind] = [head.text('kind'), head.text('apiVersion'), metadata.text('name')];
    const events = metadata
      .textMap('annotations')
      .get('helm.sh/hook')
      ?.split(',')
      .map((event) => event.trim().toLowerCase());
    if (!events) return { kind, role: 'manifest' as const };
    if (!events.every((event) => HOOK_EVENT.test(event))) return { kind };
    return { kind, role: events.some((event) => event.startsWith('test')) ? ('test' as const) : ('hook' as const) };
  } catch (thrown) {
    throw thrown instanceof DecodeError ? invalidOutput(file, start, text, thrown) : thrown;
  }
}

/** In a traced run, the parts tell which template text and which values made the bad line. */
function invalidOutput(
  { name, parts }: RenderedFile,
  start: number,
  text: string,
  { message, span }: DecodeError,
): HelmFailure {
  const { inBytes } = offsetsOf(encode(text));
  const at = span?.start ?? 0;
  const lineEnd = text.includes('\n', at) ? text.indexOf('\n', at) : text.length;
  const line = [start + inBytes(text.slice(0, at).lastIndexOf('\n') + 1), start + inBytes(lineEnd)] as const;
  const offset = start + inBytes(at);
  const part = parts.findLast(
    (candidate) => candidate.site && candidate.start <= offset && candidate.start < candidate.end,
  );
  const site = part && movedPart(part, Math.min(offset, part.end - 1), 1, 0).site;
  return new HelmFailure(
    `YAML parse error on ${decode(name)}: ${message}${DEBUG_ADVICE}`,
    { code: 'output-invalid', problem: message, text, ...(span && { line: lineWithin(span) }) },
    { span: site?.span, calls: callsOf(site?.calls), values: inputsOf(originOfStretch({ parts }, ...line)).values },
  );
}

/** CRDs are not templates. Each file is printed as it is, before all else. */
export function crdsOf(root: ChartUse, use = root): Document[] {
  const own = use.chart.files
    .filter(({ name }) => /^crds\/.*\.(?:ya?ml|json)$/i.test(name))
    .map((file): Document => {
      const [text, source] = [bytesOfFile(file), file.source()];
      const site = {
        kind: 'text',
        span: { source, start: 0, end: source.text.length },
        calls: undefined,
        decisions: undefined,
      } as const;
      const parts = [{ start: 0, end: text.length, origin: NO_ORIGIN, site }];
      return {
        file: { name: encode(`${folderOf(root, use)}/${file.name}`), source, text, parts },
        start: 0,
        end: text.length,
        role: 'crd',
      };
    });
  return [...own, ...use.subcharts.flatMap((subchart) => crdsOf(root, subchart))];
}
