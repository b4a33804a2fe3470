// Lists a new file in the nearest kustomization, under the field that its name and content call for.
import { applyEdits, isKustomizationFile, kustomizationSource, sourceIn, type Edit } from '../../analysis/index.ts';
import { quoted } from '../../base/index.ts';
import type { Builder } from '../../engine/index.ts';
import { ancestorsOf, baseName, folderOf, pathIn, relativePath } from '../../go/index.ts';
import { configurationFile, fileAt, idOfNode, withDir, type Workspace } from '../../model/index.ts';
import {
  appendItems,
  childAt,
  documentsOf,
  field,
  ITEM,
  looseDocuments,
  renderYaml,
  replaceText,
  textOf,
  type Node,
  type YamlValue,
} from '../../yaml/index.ts';
import { editorOutline } from '../cursor.ts';
import { headerTest } from '../entry-matchers.ts';
import { referenceTo } from '../file-role.ts';
import { layerResources, orNoMatch } from '../layer-resources.ts';
import { rewritesBetween, type CodeAction } from './code-action.ts';

/** Each try is a build. */
const MOST_TARGETS_TRIED = 20;

/** Undefined if the file is listed already, or if no kustomization could list it. */
export function listFile(workspace: Workspace, file: string, builder: Builder): CodeAction | undefined {
  const source = sourceIn(workspace, file);
  const path = isKustomizationFile(file) ? folderOf(file) : file;
  if (!source || /\.md$|(^|\/)(README|LICENSE)[^/]*$/.test(file) || referenceTo(workspace, path)) return undefined;
  // Helm reads the files of a chart by itself.
  if (ancestorsOf(file).some((folder) => fileAt(workspace, `${folder}/Chart.yaml`) !== undefined)) return undefined;
  const [document] = looseDocuments(source, 1);
  const isComponent = path !== file && textOf(field(document, 'kind')) === 'Component';
  const dir = isComponent ? pathIn(workspace.dir) : ownerOf(workspace, path);
  const kustomization = dir === undefined || dir === path ? undefined : kustomizationSource(workspace, dir);
  if (dir === undefined || !kustomization) return undefined;

  const written = relativePath(dir, path);
  const add = (key: string, entry: YamlValue) => applyEdits(workspace, addEntry(workspace, dir, key, entry));
  const choose = (): [key: string, entry: YamlValue] | undefined => {
    if (path !== file) return [isComponent ? 'components' : 'resources', written];
    if (!/\.(ya?ml|json)$/.test(file)) return asData(written);
    const { children } = editorOutline(source.text);
    const first = children[0]?.key === ITEM ? children[0] : children[0]?.parent;
    if (!first) return /patch/i.test(baseName(file)) ? ['patches', { path: written }] : ['resources', written];
    if (childAt(first, 'targets')) return ['replacements', { path: written }];
    if (childAt(first, 'op')) {
      // A JSON patch does not say what it is for: take the first resource that it works on.
      const entries = layerResources(workspace, dir, builder)
        .resources.slice(0, MOST_TARGETS_TRIED)
        .map(({ id: { kind, name } }) => ({ path: written, target: { kind, name } }));
      const entry = entries.find((each) => builder.build(withDir(add('patches', each) ?? workspace, dir)).ok);
      return entry && ['patches', entry];
    }
    if (!document) return undefined;
    const id = idOfNode(document);
    if (id.version === 'builtin') return [id.kind.endsWith('Generator') ? 'generators' : 'transformers', written];
    if (!id.kind && !id.version) return isConfiguration(document) ? ['configurations', written] : asData(written);
    const layer = layerResources(workspace, dir, builder);
    const isPresent = layer.resources.some((resource) => orNoMatch(() => headerTest(id)(resource, layer)));
    return isPresent ? ['patches', { path: written }] : ['resources', written];
  };
  const choice = choose();
  const rewrites = choice ? rewritesBetween(workspace, add(...choice)) : [];
  if (!choice || rewrites.length === 0) return undefined;
  return { text: `${quoted(choice[0])} in ${quoted(kustomization.file)}`, rewrites };
}

/** Adds an entry to a list of the kustomization in `dir`, also of one that is still empty. */
export function addEntry(workspace: Workspace, dir: string, key: string, entry: YamlValue): Edit[] {
  const source = kustomizationSource(workspace, dir);
  if (!source) return [];
  if (/^\s*[^\s#]/m.test(source.text)) return appendItems(documentsOf(source)[0], key, [entry]);
  const end = source.text.length;
  return replaceText(
    { source, start: end, end },
    `${/[^\n]$/.test(source.text) ? '\n' : ''}${renderYaml({ [key]: [entry] })}\n`,
  );
}

function ownerOf(workspace: Workspace, path: string): string | undefined {
  if (path === '.') return undefined;
  const folder = folderOf(path);
  return kustomizationSource(workspace, folder) ? folder : ownerOf(workspace, folder);
}

function asData(written: string): [string, YamlValue] {
  const file = baseName(written).toLowerCase();
  const words = file.replace(/(?<=.)\.[^.]*$/, '').match(/[a-z0-9]+/g);
  const key = /secret|password|\.(key|pem|crt)$/.test(file) ? 'secretGenerator' : 'configMapGenerator';
  return [key, { name: words?.join('-') ?? 'data', [/\.env(\.|$)/.test(file) ? 'envs' : 'files']: [written] }];
}

/** Its fields are lists of field specs. */
function isConfiguration(document: Node): boolean {
  const isSpec = (item: Node) => field(item, 'path') ?? field(item, 'fieldSpecs');
  return (
    document.kind === 'mapping' &&
    document.entries.every(
      ({ key, value }) =>
        Object.hasOwn(configurationFile.fields, textOf(key)) && value.kind === 'sequence' && value.items.every(isSpec),
    )
  );
}
