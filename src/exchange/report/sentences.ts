// What a line of prose says about files, builds and the block that follows it.
import { isKustomizationFile } from '../../analysis/index.ts';
import { baseName, joinPath } from '../../go/index.ts';
import { isWholeOutput } from '../verdict/difference.ts';
import { isFileName, withoutMarkup, type BlockRole } from './lines.ts';
import { kindOf, shapeOf } from './shapes.ts';
import type { BuildCommand } from './shell/disk.ts';
import { buildIn } from './shell/programs.ts';

/**
 * The file that a sentence introduces. Of several names, it is the one that opens the sentence, or else the last. With
 * "a/app.yaml and b/app.yaml", the block stands for both.
 */
export function namesInSentence(line: string, block: string): string[] {
  // A sentence about a part of the output may name the file that this part comes from.
  if (roleIn(line) && shapeOf(block) !== 'kustomization' && !isWholeOutput(block)) return [];
  // The names in a quoted error do not introduce what follows it.
  const words = wordsOf(line.replace(/\b[Ee]rror: [^`]*/, ''));
  const names = words.filter(isFileName);
  const fitting = names.filter((name) => isKustomizationFile(name) === (shapeOf(block) === 'kustomization'));
  const name = fitting[0] === words[0] ? fitting[0] : fitting.at(-1);
  const copies = fitting.filter((each) => baseName(each) === baseName(name ?? '') || shapeOf(block) === 'list');
  const isListed = copies.slice(0, -1).some((each) => /^(?:and|&)$/.test(words[words.indexOf(each) + 1] ?? ''));
  if (name) return isListed ? copies : [name];

  // A list of field specs reads like a kustomization, and a broken kustomization can have any shape.
  const isPlain = kindOf(block) === undefined && /^\S/.test(block) && !block.includes(baseName(names[0] ?? ''));
  return names.length === 1 && isPlain && !roleIn(line) ? names : [];
}

/** The folders that a sentence names, as in "the kustomization in overlays/prod". */
export function foldersInSentence(line: string): string[] {
  const words = wordsOf(line);
  const places = words.filter((_, at) => /^(?:in|under|at|the|my|directory|folder|)$/i.test(words[at - 1] ?? ''));
  return places.filter((word) => /^(?:\.|\w[\w-]*)\/[\w/-]*$/.test(word)).map((word) => joinPath(word));
}

const HOPES =
  /\b(?:expect\w*|hop(?:e|ed|ing)|desired?|requested|should (?:be|look|give|produce)|would have|(?:want(?:ed)?|would like|'d like)(?! to (?!get|see|have|end|be|look|produce)))\b/i;
const RESULTS =
  /\b(?:outputs?|results?|gives?|gave|(?:I|we|you|but)(?: \w+)? (?:get|got|see)|getting|print(?:s|ed)|produce[sd]|generate[sd]|yields?|render(?:s|ed)|instead(?! of)|actual(?:ly)?|when building|end up|comes? out)\b/i;

const WORKAROUNDS =
  /\bwork(?:ed|ing)?[- ]?around|(?<!(?:not|n't) )\b(?:works?|disappears?|goes away|fixed|solved)(?: \w+)? (?:if|by)\b/i;

/** What a sentence presents the next block as. The last clause decides: "I expected this, but I get:". */
export function roleIn(line: string): BlockRole | undefined {
  const clause = line.split(/[.?!;] |(?=\bbut\b)/i).findLast((each) => /\w/.test(each)) ?? '';
  if (WORKAROUNDS.test(clause) && !RESULTS.test(clause)) return 'workaround';
  const isDenied = /\bas expected|(?:not|n't|instead of) (?:what|the)\b/i.test(clause);
  if ((HOPES.test(clause) && !isDenied) || /\b(?:output|result) (?:should|must|ought)/i.test(clause)) return 'hoped';
  return RESULTS.test(clause) ? 'actual' : undefined;
}

/** Resources in a file such as `expected.yaml` are an output. */
export function roleOfName({ name = '', text }: { name?: string; text: string }): BlockRole | undefined {
  if (shapeOf(text) === 'kustomization' || !/^(?:apiVersion|kind):/m.test(text)) return undefined;
  if (/\b(?:expected|wanted|want|desired|target)\b/.test(baseName(name))) return 'hoped';
  return /^(?:actual|got|out(?:put)?|result)\b/.test(baseName(name)) ? 'actual' : undefined;
}

const EMPTY_FILE =
  /(?<!\S)(\S+) (?:is|can be) (?:just |left )?(?:an )?(?:empty|blank)\b|\ban empty (?:file )?(?:called |named )?(\S+)|^(\S+) \(empty/;

/** The file in a sentence such as "rules.txt is empty". */
export function emptyFileIn(line: string): string | undefined {
  const [, ...groups] = EMPTY_FILE.exec(withoutMarkup(line)) ?? [];
  return wordsOf(groups.join('')).find(isFileName);
}

/** The word after the command may not be a folder. That is checked later, when the files are known. */
export function buildsInSentence(line: string): BuildCommand[] {
  // After an error, kubectl prints its help, with indented examples.
  if (/^ +(?:kubectl|kustomize) /.test(line)) return [];
  const commands = line.match(/\b(?:kustomize build|kubectl (?:kustomize|\w+ -k))[^`,;:|>()"']{0,200}/g) ?? [];
  return commands.flatMap((command) => {
    const words = command.replaceAll('\\', '/').replace(/(?<=\w)[.?!](?=\s|$)/g, '');
    return buildIn(words.trim().split(/\s+/)) ?? [];
  });
}

function wordsOf(line: string): string[] {
  const words = withoutMarkup(line).split(/[\s,;()[\]']+/);
  return words.map((word) => word.replaceAll('\\', '/').replace(/[.:?!]{1,4}$/, ''));
}
