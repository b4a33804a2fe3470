// A kustomization whose header or field names kustomize does not take.
import {
  freePath,
  isKustomizationFile,
  kindAndName,
  kustomizationIn,
  moveFile,
  type Edit,
} from '../../../analysis/index.ts';
import { listed, quoted } from '../../../base/index.ts';
import { baseName, folderOf, pathIn, relativePath } from '../../../go/index.ts';
import { API_VERSIONS, idOfNode } from '../../../model/index.ts';
import { documentsOf, field, renderYaml, replaceText, setField, settingOf, textOf } from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import { addKustomization, setKind } from '../../fixes/restructure.ts';
import { contextOf, type CauseOf, type ErrorFinding, type Explainers, type FailureContext } from './failure-context.ts';
import { unknownField } from './unknown-fields.ts';
import { unlistedBelow } from './unlisted.ts';
import { wrongType } from './wrong-types.ts';

export const KUSTOMIZATIONS = {
  'unknown-field': (cause, context) => manifestAsKustomization(cause, context) ?? unknownField(cause, context),
  'wrong-type': wrongType,
  'wrong-header': wrongHeader,
  'empty-kustomization': ({ span }, { workspace }) => {
    const source = span?.source;
    const [root] = source ? documentsOf(source) : [];
    const dir = folderOf(source?.file ?? '');
    const entries = unlistedBelow(workspace, dir).map(({ path }) => relativePath(dir, path));
    const end = source?.text.trimEnd().length ?? 0;
    const setResources = (resources: string[]): Edit[] =>
      root
        ? setField(root, 'resources', resources)
        : replaceText(source && { source, start: end, end }, `${end > 0 ? '\n' : ''}${renderYaml({ resources })}`);
    return {
      code: 'empty-kustomization',
      title: `${quoted(source?.file ?? '')} has nothing to build`,
      details: [
        'It sets no field other than `apiVersion` and `kind`. A field with nothing after its colon does not count, but an empty list does.',
      ],
      marks: [mark({ span }, 'no other field')],
      proposals: [
        entries.length > 0 && {
          title: `List ${listed(entries.map(quoted), 4)} under \`resources\``,
          edits: setResources(entries),
        },
        { title: 'Add `resources: []`', edits: setResources([]) },
      ],
    };
  },
} satisfies Partial<Explainers>;

/** Most often Flux's own `Kustomization`, saved under the name that kustomize reads. */
function manifestAsKustomization(
  { span }: CauseOf<'unknown-field'>,
  { workspace }: FailureContext,
): ErrorFinding | undefined {
  const [document] = span && isKustomizationFile(span.source.file) ? documentsOf(span.source) : [];
  const id = document && idOfNode(document);
  if (!span || !id?.version || !id.name || id.group === 'kustomize.config.k8s.io' || field(document, 'resources'))
    return undefined;
  const { file } = span.source;
  const path = freePath(workspace, pathIn(folderOf(file), `${baseName(id.name)}-${id.kind.toLowerCase()}.yaml`));
  return {
    code: 'wrong-api-version',
    title: `${quoted(file)} holds a resource for the cluster, and is no kustomization`,
    details: [
      id.group.includes('fluxcd')
        ? "It is Flux's Kustomization, which has only the name in common with the file that kustomize reads."
        : `It is the ${kindAndName(id)}. kustomize reads a file of this name as its own instructions.`,
    ],
    help: 'Give the file another name, and list it under `resources` in a new `kustomization.yaml`.',
    marks: [
      mark(field(document, 'apiVersion'), 'not a version of kustomize'),
      mark({ span }, 'the first field that kustomize refuses'),
    ],
    proposals: [
      {
        title: `Rename the file to ${quoted(baseName(path))}, and list it in a new kustomization`,
        edits: [
          ...moveFile(file, path),
          ...addKustomization(folderOf(file), 'Kustomization', { resources: [baseName(path)] }),
        ],
      },
    ],
  };
}

function wrongHeader(cause: CauseOf<'wrong-header'>, context: FailureContext): ErrorFinding {
  const { root, kind, isKindWrong, wantedVersion = '' } = cause;
  const node = kustomizationIn(context.workspace, pathIn(root));
  const version = textOf(settingOf(node, 'apiVersion')?.value);
  const meant = contextOf(context, 'entry')?.field === 'components' ? 'Component' : 'Kustomization';
  const isKindMeant = !isKindWrong && (kind === meant || !contextOf(context, 'entry'));
  return {
    code: 'wrong-api-version',
    title: isKindWrong
      ? `The \`kind\` of a kustomization must be \`Kustomization\` or \`Component\`, not ${quoted(kind)}`
      : `The \`apiVersion\` of a ${kind} must be ${quoted(wantedVersion)}, not ${quoted(version)}`,
    details: [
      version.includes('fluxcd') &&
        "That is Flux's Kustomization, which is a cluster resource and has only the name in common with this one. Put it in a separate file.",
      Object.values(API_VERSIONS).includes(version) &&
        !isKindWrong &&
        'A Kustomization and a Component each have their own version.',
    ],
    marks: [mark(cause, 'not what kustomize expects')],
    proposals: [
      isKindMeant
        ? { title: `Change it to ${quoted(wantedVersion)}`, edits: setField(node, 'apiVersion', wantedVersion) }
        : { title: `Write the header of a ${meant}`, edits: setKind(node, meant) },
    ],
  };
}
