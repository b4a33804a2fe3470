// What a fix changes that nobody asked for: in words, and as a measure.
import { formatPath, kindAndName } from '../../analysis/index.ts';
import { folderName, groupBy, listed, quoted, sentence } from '../../base/index.ts';
import { field, isEmpty, nodesIn, textOf, type Node } from '../../yaml/index.ts';
import type { Harm, OutputChange } from '../finding.ts';

const LONGEST_VALUE = 40;

/** `dir` names the build, if it is not the user's own. */
export function describeChanges(changes: readonly OutputChange[], dir?: string): string[] {
  return groupBy(changes, (change) => actionOf(change).join('')).map((group) => {
    const [start, end] = actionOf(group[0]);
    const text = `${start} ${resourcesOf(group)}${end}.`;
    return dir === undefined ? sentence(text) : `In ${folderName(dir)}, it ${text}`;
  });
}

/** The worst loss among these changes. `all` has the other changes too, where a value may have moved to. */
export function lossIn(changes: readonly OutputChange[], all: readonly OutputChange[], dir?: string): Harm | undefined {
  const where = dir === undefined ? '' : ` in ${folderName(dir)}`;
  const resources = changes.filter(({ path, after }) => path.length === 0 && !after);
  if (resources.length > 0) return { kind: 'loses-resource', text: `loses ${resourcesOf(resources)}${where}` };
  const values = changes.filter((change) => losesValue(change, all));
  if (values.length === 0) return undefined;
  const paths = listed([...new Set(values.map(({ path }) => quoted(pathInWords(path.slice(-2)))))], 3);
  return { kind: 'loses-value', text: `loses ${paths} of ${resourcesOf(values)}${where}` };
}

function losesValue(change: OutputChange, all: readonly OutputChange[]): boolean {
  const { resource, before, after } = change;
  if (isEmpty(before) || (!isEmpty(after) && after?.kind === before?.kind)) return false;
  const ofResource = all.filter((other) => other.resource === resource);
  const written = new Set(ofResource.flatMap((other) => presentAndEarlierValuesIn(other.after)));
  const oldName = isRenamedOrMergedItem(change, ofResource) ? field(before, 'name') : undefined;
  return valuesIn(before).some((value) => !written.has(value) && !(oldName && value === textOf(oldName)));
}

/** Such a list item gives up its name, which is no loss. */
function isRenamedOrMergedItem({ path, before }: OutputChange, ofResource: readonly OutputChange[]): boolean {
  // An item that gets another name shows as one item that goes and one that comes.
  const list = path.slice(0, -1).join();
  const isSuccessor = (other: OutputChange): boolean => !other.before && other.path.slice(0, -1).join() === list;
  // An item may also merge into the one of its name in another list. One that a step added may merge into a neighbour.
  const isMergedInto = (other: OutputChange): boolean =>
    !!other.after &&
    (other.path.includes(path.at(-1)!) ||
      (!!field(before, 'name')?.write && other.path.slice(0, path.length - 1).join() === list));
  return String(path.at(-1)).startsWith('[') && (ofResource.some(isSuccessor) || ofResource.some(isMergedInto));
}

function valuesIn(node: Node | undefined): string[] {
  return node
    ? nodesIn(node).flatMap((each) => (each.kind === 'scalar' && !isEmpty(each) ? each.value.trim() : []))
    : [];
}

/** A value that moves may come within the reach of a later step, which then renames it. */
function presentAndEarlierValuesIn(node: Node | undefined): string[] {
  const nodes = new Set(node ? nodesIn(node) : []);
  for (const { write } of nodes) if (write?.replaced?.kind === 'scalar') nodes.add(write.replaced);
  return [...nodes].map((each) => textOf(each).trim());
}

/** The words before and after the name of the resource. */
function actionOf({ resource, path, before, after, isOrder }: OutputChange): [string, string] {
  if (path.length === 0) return [after ? 'adds' : 'removes', ''];
  const name = quoted(pathInWords(path));
  if (isOrder) return [`changes the order of ${name} in`, ''];
  if (!after) return [`removes ${name} from`, ''];
  const [old, now] = [before, after].map((node) => resource.id.kind !== 'Secret' && valueInWords(node));
  if (!before) return now ? [`sets ${name} of`, ` to ${now}`] : [`adds ${name} to`, ''];
  return [`changes ${name} of`, old && now && old !== now ? ` from ${old} to ${now}` : ''];
}

/** A value is shown whole or not at all, so that a secret in it can still be found and masked. */
function valueInWords(node: Node | undefined): string | false {
  const text = textOf(node);
  return node?.kind === 'scalar' && text.length <= LONGEST_VALUE && !text.includes('\n') && quoted(text);
}

function pathInWords(path: OutputChange['path']): string {
  return formatPath(path).replaceAll('.[', '[');
}

function resourcesOf(changes: readonly OutputChange[]): string {
  return `the ${listed([...new Set(changes.map(({ resource, earlier }) => kindAndName((earlier ?? resource).id)))], 3)}`;
}
