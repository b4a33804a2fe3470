// Functions that change letter case. Go maps one character to one, whatever stands around it.
import { isAscii, onText } from '../data/bytes.ts';
import { computes, type Functions } from '../data/define.ts';

const ofText = (change: (text: string) => string) => computes(['string'], (bytes) => onText(bytes, change));

function upper(text: string): string {
  if (isAscii(text)) return text.toUpperCase();
  return text.replace(/[^]/gu, (letter) =>
    letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter,
  );
}

function lower(text: string): string {
  return isAscii(text)
    ? text.toLowerCase()
    : text.replace(/[^]/gu, (letter) => letter.toLowerCase().slice(0, letter.length));
}

/** The four letters that stand for two, such as ǆ, have a form of their own at the start of a word. */
function titleLetter(letter: string): string {
  return ['ǅ', 'ǈ', 'ǋ', 'ǲ'].find((form) => lower(form) === lower(letter)) ?? upper(letter);
}

/** A run of capitals, a word, or a number with the letters after it. A number that ends a word stays with it. */
const WORD =
  /(?:\p{Lu}+(?=\p{Lu}[^\P{L}\p{Lu}])|\p{Lu}?[^\P{L}\p{Lu}]+|\p{Lu}+)(?:\p{N}+(?!\p{N}|[^\P{L}\p{Lu}]))?|\p{N}(?:\p{N}|[^\P{L}\p{Lu}])*|[^\p{L}\p{N}\p{P}\s]+/gu;

function joinWords(text: string, connector: string): string {
  let lastEnd = -1;
  const separated = text.replace(WORD, (word, start: number) => {
    const follows = start === lastEnd;
    lastEnd = start + word.length;
    return (follows ? connector : '') + lower(word);
  });
  return separated.replace(/[-_\s]/g, connector);
}

export const LETTER_CASE: Functions = {
  upper: ofText(upper),
  lower: ofText(lower),
  title: ofText((text) => text.replace(/(?<=^|[^\w\x80-\uffff]|\s)\p{L}/gu, titleLetter)),
  untitle: ofText((text) => text.replace(/(?<=^|\s)\p{L}/gu, lower)),
  swapcase: ofText((text) =>
    text.replace(/\p{L}/gu, (letter) => (/\p{Ll}/u.test(letter) ? upper(letter) : lower(letter))),
  ),
  snakecase: ofText((text) => joinWords(text, '_')),
  kebabcase: ofText((text) => joinWords(text, '-')),
  camelcase: ofText((text) =>
    text.replace(
      /(?:^([-_\s]*)|[-_\s])([^-_\s])(\p{Lu}*)/gu,
      (_, lead: string | undefined, first: string, capitals: string) =>
        (lead ?? '') + upper(first) + (/\p{Lu}/u.test(first) ? lower(capitals) : capitals),
    ),
  ),
};
