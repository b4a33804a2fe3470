import { compilePattern } from '../../../go/index.ts';
import {
  selectsGvk,
  type FieldSpec,
  type Gvk,
  type Image,
  type ReleaseFlags,
  type Resource,
  type ResourceTest,
  type StepEvent,
  type StepFields,
  type WriteCause,
} from '../../../model/index.ts';
import {
  mapItems,
  mapValues,
  scalar,
  textOf,
  type Mapping,
  type Node,
  type Scalar,
  type Span,
} from '../../../yaml/index.ts';
import { crash } from '../../errors/abort.ts';
import { textOfSpecs, type LayerContext } from '../../resource/build-context.ts';
import { editFields, type FieldEdit } from '../../resource/field-paths/edit-fields.ts';
import { fieldsReached, fieldTestOf, type FieldWalk } from '../../resource/field-paths/field-test.ts';
import { updateField } from '../../resource/field-paths/lookup.ts';
import { startingWith } from '../../resource/select/candidates.ts';
import { dottedSource } from '../../resource/select/patterns.ts';
import { expectKind, setScalar } from '../../resource/set-field.ts';
import { editEach, type Action, type ResourceEdit } from '../action.ts';

const TAG_AND_DIGEST = '(:[a-zA-Z0-9_.{}-]*)?(@sha256:[a-zA-Z0-9_.{}-]*)?$';

export function imageActions(context: LayerContext, images: readonly Image[], specs: readonly FieldSpec[]): Action[] {
  const search = imageSearch(context.build.flags, specs);
  return images.map((image, index) => imageAction(context, image, search, index === 0));
}

function imageAction({ build }: LayerContext, image: Image, search: ImageSearch, isFirst: boolean): Action {
  const { flags } = build;
  const { specs, imagesIn } = search;
  return {
    kind: 'images',
    node: image.node,
    subject: image.name.value,
    fields: search.fieldsFor(image.name),
    events: ignoredSuffix(image),
    run(resources, step) {
      const isMatch = imageNameMatcher(image.name);
      const cause = causeOf(image, step.span);
      let matches = 0;
      const apply: ResourceEdit['apply'] = ({ node, id, buildAnnotations }, recorder) => {
        const seen: string[] = [];
        const change = (old: Node): Node => {
          expectKind(old, 'scalar');
          const isMatched = isMatch(textOf(old));
          if (isMatched) matches++;
          const value = isMatched ? setScalar(recorder, old, scalar(rewritten(textOf(old), image)), cause) : old;
          seen.push(textOf(value));
          return value;
        };
        const edited = editImages(node, id, specs, { recorder, flags, change });
        search.remember(edited, seen);
        return { buildAnnotations, node: edited };
      };
      // The search itself can fail or fill in a null, so the first entry must meet every resource.
      const isIndexed = !isFirst && dottedSource(image.name.value) !== undefined;
      const candidates = isIndexed ? startingWith(resources, image.name.value, search.images) : resources.slots();
      editEach(build, resources, step, { test: testForImages, apply }, candidates);
      if (matches === 0)
        step.events.push({
          kind: 'image-unmatched',
          entry: image.node,
          name: image.name,
          present: resources.resources(),
          imagesIn,
        });
    },
  };
}

type ImageSearch = ReturnType<typeof imageSearch>;

/** What a step keeps, to say later where it looked. */
function imageSearch(flags: ReleaseFlags, specs: readonly FieldSpec[]) {
  const walk: FieldWalk = (document, edit, { id }) => editImages(document, id, specs, edit);
  const imagesIn = (resource: Resource): Node[] =>
    testForImages(resource) ? [] : fieldsReached({ flags, walk }, resource);
  const fieldsFor = (wanted: Scalar): StepFields => ({
    specs,
    test: fieldTestOf({
      flags,
      walk,
      outside: ({ id }) => ({ because: 'outside-field-specs', specs: specs.filter((spec) => selectsGvk(spec, id)) }),
      testValue: (old) =>
        imageNameMatcher(wanted)(textOf(old)) ? undefined : { because: 'other-image', wanted, found: textOf(old) },
    }),
  });
  const id = `images ${textOfSpecs(specs)}`;
  const remember = (document: Mapping, images: string[]): void => void imagesByDocument.set(document, { id, images });
  const valuesOf = (resource: Resource): string[] => {
    const known = imagesByDocument.get(resource.node);
    return known?.id === id ? known.images : imagesIn(resource).map(textOf);
  };
  return { specs, imagesIn, fieldsFor, remember, images: { id, valuesOf } };
}

/** What an entry saw in a document, which spares the index another search. */
const imagesByDocument = new WeakMap<Mapping, { readonly id: string; readonly images: string[] }>();

/**
 * Most images are found twice, by the search for containers and by a field spec. That is why a `tagSuffix` is added
 * twice.
 */
function editImages(document: Mapping, gvk: Gvk, specs: readonly FieldSpec[], edit: FieldEdit): Mapping {
  return editFields(inContainers(document, edit.change) as Mapping, gvk, specs, edit);
}

/** Any other resource is searched. Each image in it then has to pass `imageNameMatcher`. */
export const testForImages: ResourceTest = ({ id }) =>
  id.kind === 'CustomResourceDefinition' ? { because: 'kind-exempt' } : undefined;

/** Changes the image of each item of every list called `containers` or `initContainers`, at any depth. */
export function inContainers(node: Node, change: (image: Node) => Node): Node {
  if (node.kind === 'scalar') return node;
  if (node.kind === 'sequence') return mapItems(node, (item) => inContainers(item, change));
  return mapValues(node, (child, key) => {
    const value = inContainers(child, change);
    const isContainers =
      value.kind === 'sequence' && (textOf(key) === 'containers' || textOf(key) === 'initContainers');
    return isContainers ? mapItems(value, (container) => updateField(container, 'image', undefined, change)) : value;
  });
}

/** Whether an entry of this name changes an image, such as `web:1.0`. The name is taken as a regular expression. */
export function imageNameMatcher(name: Scalar): (reference: string) => boolean {
  const dotted = dottedSource(name.value);
  const expression = dotted === undefined ? undefined : new RegExp(`^${dotted}${TAG_AND_DIGEST}`, 'u');
  if (expression) return (reference) => expression.test(reference);
  const pattern = compilePattern(`^${name.value}${TAG_AND_DIGEST}`);
  return (reference) =>
    pattern.ok ? pattern.test(reference) : crash('the image name is not a valid regular expression', name.span);
}

/** The setting that replaces all that follows the name. With it, a `tagSuffix` is not read. */
function versionSetting({ newTag, digest }: Image): 'newTag' | 'digest' | undefined {
  return digest.value ? 'digest' : newTag.value ? 'newTag' : undefined;
}

function rewritten(reference: string, image: Image): string {
  const { newName, newTag, digest, tagSuffix } = image;
  const old = splitImage(reference);
  let rest: [tag: string, digest: string] = [old.tag, old.digest];
  if (versionSetting(image)) rest = [newTag.value, digest.value];
  else if (tagSuffix.value) rest = [old.tag + tagSuffix.value, ''];
  return (newName.value || old.name) + (rest[0] && `:${rest[0]}`) + (rest[1] && `@${rest[1]}`);
}

/** Records which setting gives each part of the image, and which takes it away. */
function causeOf(image: Image, entry: Span): WriteCause {
  const version = versionSetting(image);
  const given = {
    digest: image.digest,
    tag: image.newTag,
    tagSuffix: version ? NOT_SET : image.tagSuffix,
    name: image.newName,
  };
  const [last, ...others] = Object.values(given).filter(({ value }) => value);
  const span = last?.span ?? entry;
  const dropped = version ? ['digest', 'tag', 'tagSuffix'] : image.tagSuffix.value ? ['digest'] : [];
  const parts = Object.entries(given)
    .filter(([name, { value }]) => value || dropped.includes(name))
    .map(([name, setting]) => ({ name, span: (setting.value && setting.span) || span, isDropped: !setting.value }));
  return { span, because: others, parts };
}

const NOT_SET = scalar('');

function ignoredSuffix(image: Image): StepEvent[] {
  const [version, option] = [versionSetting(image), image.given.get('tagSuffix')];
  if (!version || !option || image.tagSuffix.value === '') return [];
  return [{ kind: 'option-ignored', option, why: 'overridden', other: image.given.get(version) }];
}

/** A colon before the first slash belongs to a registry's port. */
export function splitImage(reference: string): { name: string; tag: string; digest: string } {
  const [, name = '', tag = '', digest = ''] = /^((?:[^/]+\/)?[^:@]*)(?::([^@]*))?(?:@(.*))?$/s.exec(reference) ?? [];
  return { name, tag, digest };
}
