// Deep inside a goal, a Secret is not known as one, and a copied password gives no sign of itself. As questions of a
// build, both are found. This brings their stand-ins back into the text of the goal.
import {
  documentsOf,
  editedText,
  isString,
  renderYaml,
  replaceText,
  sourceOf,
  textOf,
  visibleSpan,
  type Node,
  type Scalar,
} from '../../yaml/index.ts';

/** A text, and the same with stand-ins. */
interface Replaced {
  original: string;
  copy: string;
}

export function goalInStep(goal: Replaced, questions: readonly Replaced[]): string {
  const changed = questions.filter(({ original, copy }) => original !== copy);
  const values = changed.flatMap(valuesOf).filter(({ original, copy }) => original.value !== copy.value);
  const standIns = new Map(values.map(({ key, original, copy }) => [`${key} ${original.value}`, copy]));
  const texts = new Map(changed.map(({ original, copy }) => [original, copy]));
  // An alias gives the same place again.
  const byPlace = new Map(valuesOf(goal).map((each) => [each.copy.span?.start, each]));
  const edits = [...byPlace.values()].flatMap(({ key, original, copy }) => {
    const standIn = standIns.get(`${key} ${original.value}`);
    const value = texts.get(original.value) ?? standIn?.value ?? copy.value;
    if (value === copy.value) return [];
    return replaceText(
      copy.span && visibleSpan(copy.span),
      standIn && !isString(standIn) ? value : renderYaml(value, 'flow'),
    );
  });
  const edited = editedText(edits);
  // The text of a check may quote a value that is too short to be found there.
  const quotes = new Map(values.map(({ original, copy }) => [original.value, copy.value]));
  return (typeof edited === 'string' ? edited : goal.copy).replace(
    /(?<=`(?:\\?"|'+)?)[^`"'\\\n]+(?=(?:\\?"|'+)?`)/g,
    (value) => quotes.get(value) ?? value,
  );
}

/** Each value of the copy beside that of the original, with the key above it. */
function valuesOf(texts: Replaced): { key: string; original: Scalar; copy: Scalar }[] {
  const [originals = [], copies = []] = [texts.original, texts.copy].map((text) =>
    documentsOf(sourceOf('', text)).flatMap((document) => scalarsIn(document, '')),
  );
  const isAligned = originals.length === copies.length;
  return copies.map(({ key, node }, at) => ({ key, original: isAligned ? originals[at]!.node : node, copy: node }));
}

function scalarsIn(node: Node, key: string): { key: string; node: Scalar }[] {
  if (node.kind === 'scalar') return [{ key, node }];
  if (node.kind === 'sequence') return node.items.flatMap((item) => scalarsIn(item, key));
  return node.entries.flatMap((entry) => scalarsIn(entry.value, textOf(entry.key)));
}
