// The main upstream threads on each code. A code whose threads show no decision has no entry.
import { issueUrl as issue, pullRequestUrl as pull, READ_ON, type UpstreamThread } from '../../analysis/index.ts';

export interface CitedThread extends UpstreamThread {
  /** For a code with several causes: the thread is about the one where a marked part of the files matches this. */
  readonly marked?: RegExp;
}

const citing =
  (status: UpstreamThread['status']) =>
  (url: string, summary: string, marked?: RegExp): CitedThread => ({ url, status, summary, readOn: READ_ON, marked });
const byDesign = citing('by-design');
const open = citing('open');
const fixed = (fixedIn: string, url: string, summary: string) => ({ ...citing('fixed')(url, summary), fixedIn });

const LISTED_BY_NAME = byDesign(
  issue(484),
  'Each file must be listed by name. The maintainers turned down patterns and folders of plain files.',
);
const PATTERNS_ASKED_FOR = open(issue(3205), 'A later request asks again for patterns under `resources`.');
const PORT = /\bports\b|[pP]ort:/;

export const THREADS_BY_CODE: Readonly<Record<string, readonly CitedThread[]>> = {
  // Files and folders
  'file-outside-root': [
    byDesign(issue(693), 'The limit keeps a kustomization from someone else from reading any file on your machine.'),
    byDesign(pull(998), 'The limit stays the default, and a flag lifts it for local folders.'),
  ],
  'wildcard-path': [LISTED_BY_NAME, PATTERNS_ASKED_FOR],
  // Only for a folder that an entry lists. The folder to build has no mark.
  'no-kustomization': [{ ...LISTED_BY_NAME, marked: /./ }],
  'not-listed': [LISTED_BY_NAME],
  'unused-file': [LISTED_BY_NAME],
  cycle: [byDesign(pull(520), 'A cycle of bases used to overflow the stack, and was made an error.')],
  'base-contains-overlay': [
    byDesign(pull(520), 'The check for cycles was meant to refuse a parent folder as a base.'),
    byDesign(issue(5975), 'A report that this is refused even without a real cycle is labelled as not an issue.'),
  ],
  'empty-kustomization': [byDesign(pull(4949), 'The check for an empty kustomization was added on purpose.')],
  'helm-disabled': [byDesign(pull(3784), 'kustomize starts the `helm` program only if `--enable-helm` is given.')],
  'plugin-disabled': [
    byDesign(issue(1504), 'The flag is there so that nobody runs a third party’s plugin by accident.'),
  ],
  'unknown-field': [byDesign(pull(2718), 'A field that a kustomization does not have is meant to be an error.')],
  'deprecated-field': [
    byDesign(pull(4723), 'The warning about deprecated fields was added on purpose.'),
    byDesign(pull(5464), '`commonLabels` was added to the fields that warn.', /commonLabels/i),
  ],

  // Resources and YAML
  'duplicate-resource': [
    byDesign(issue(172), 'A kustomization cannot hold two resources with the same group, version, kind and name.'),
  ],
  'duplicate-key': [byDesign(issue(4058), 'A repeated key is not valid YAML, so the input is at fault.')],
  'name-missing': [
    open(issue(641), 'Support for resources that have only `generateName` is an open request.', /generateName/),
    open(
      pull(4981),
      'The maintainers want it, but every step relies on names, so a simple fix was not taken.',
      /generateName/,
    ),
  ],
  'value-not-a-string': [
    open(
      issue(4081),
      'A `newTag` that reads as a number was accepted as a bug. The issue went stale and was closed.',
      /newTag/,
    ),
  ],
  'quotes-dropped': [open(issue(4845), 'That the output drops quotes is reported as a bug.')],
  'aliases-shared': [fixed('5.0.2', pull(5096), 'A change to one alias no longer changes the others.')],

  // Components and generators
  'component-misplaced': [
    byDesign(pull(2168), 'Components came with this check: each of the two kinds has its own field.'),
  ],
  'component-reach': [
    byDesign(
      pull(5170),
      'A component runs on what its parent has loaded and generated, before the parent’s transformers.',
    ),
  ],
  'merge-before-component': [
    byDesign(pull(5170), 'Components were moved after generators on purpose, in 5.1.0.'),
    open(issue(5852), 'That a generator cannot merge into a ConfigMap from a component is reported as a bug.'),
  ],
  // Only where an entry for a folder is marked.
  'merge-target-missing': [
    byDesign(
      issue(1059),
      'A generator merges only into what its own kustomization has loaded, and not into a folder listed beside it.',
      /^\s*- (?:\.\.?\/)*[\w./-]+\s*$/m,
    ),
  ],
  'generator-name-taken': [
    byDesign(pull(807), '`behavior` is the documented way for an overlay to change a ConfigMap of its base.'),
    byDesign(issue(172), 'Two separate ConfigMaps in one build need two names, also generated ones.'),
  ],
  'merge-adds-no-hash': [
    byDesign(issue(858), 'A ConfigMap that is loaded from a file gets no hash, also after a generator merges into it.'),
  ],
  'env-bare-key': [byDesign(pull(4957), 'Reading a value from the environment was removed on purpose, in 5.0.0.')],

  // Patches
  'patches-are-strings': [byDesign(pull(4911), 'The old form of `patches` was dropped on purpose, in 5.0.0.')],
  'patch-target-missing': [byDesign(pull(1206), 'A patch that finds no resource by its identity is meant to fail.')],
  'patch-header-ignored': [
    byDesign(pull(3644), 'A patch changes a name or a kind only if an option under `options` allows it.'),
  ],
  'several-patches-one-target': [
    byDesign(pull(5194), 'The change that allowed several patches in one entry refuses a `target` beside them.'),
  ],
  'several-deletes-panic': [
    fixed('5.7.0', pull(5859), 'Several `$patch: delete` in one file no longer crash kustomize.'),
  ],
  'json-path-missing': [byDesign(issue(2986), 'kustomize follows RFC 6902, by which the parent of a path must exist.')],
  'json-path-slash': [byDesign(issue(907), 'In the path of a JSON patch, a slash inside a key is written `~1`.')],
  'list-replaced': [byDesign(issue(3111), 'kustomize merges a list only by the keys that the schema gives for it.')],
  'merge-keeps-both': [
    byDesign(issue(3111), 'Ports merge by number and protocol, as the schema says, and not by name.', PORT),
  ],
  'list-items-lost': [
    open(issue(4752), 'Losing a port that shares its number with another protocol was accepted as a bug.', PORT),
    byDesign(issue(3111), 'Two names for the same number and protocol are not supported.', PORT),
  ],

  // Transformers and references
  'namespace-collision': [
    byDesign(pull(1460), 'The error was added on purpose: before, the output held two resources with one identity.'),
  ],
  'subject-keeps-namespace': [
    byDesign(
      pull(4704),
      'The default was kept. `setRoleBindingSubjects` on a NamespaceTransformer moves other subjects too.',
    ),
  ],
  'label-in-selector': [
    byDesign(
      pull(3743),
      '`commonLabels` still writes selectors. The `labels` field was added for labels that must not.',
    ),
  ],
  'image-not-matched': [
    byDesign(
      issue(4936),
      'After a base renames an image, an overlay must use the new name. That is intended.',
      /newName/,
    ),
  ],
  'tag-suffix-twice': [
    open(
      issue(4814),
      'The doubled `tagSuffix` is a known bug. The issue went stale, and a proposed fix was not merged.',
    ),
  ],
  'reference-not-renamed': [
    open(issue(5871), 'That a reference from another namespace gets no hash is reported as a bug.'),
  ],

  // Replacements and vars
  'replacement-target-field-missing': [
    byDesign(pull(4789), 'Skipping a missing field was judged a bug, and was made an error in 5.0.0.'),
    open(issue(5777), 'A request asks for an option that skips such targets.'),
  ],
  'replacement-source-field-missing': [
    byDesign(pull(4166), 'A missing source field used to crash, and was made an error.'),
  ],
  'replacement-too-early': [
    byDesign(issue(4871), 'A report that a base’s replacement misses an overlay’s value is labelled as not an issue.'),
  ],
  'var-defined-twice': [
    byDesign(issue(696), 'A var is visible in every overlay above it, so two with one name collide.'),
  ],
  'var-not-replaced': [
    open(issue(2052), 'The maintainers collect the faults of vars in one issue, and look for ways to do without vars.'),
  ],
};
