// Places, limits, and small helpers that any program needs.
export { fromBase64, fromByteString, isBase64, toBase64, toByteString } from './base64.ts';
export { messageOf } from './error-message.ts';
export {
  asText,
  BYTE_ORDER_MARK,
  bytesOf,
  contentOf,
  decodeUtf16,
  decodeUtf8,
  encodeUtf16,
  isSameContent,
  withoutByteOrderMark,
  type FileContent,
  type Utf16,
} from './file-content.ts';
export { escapePointerPart, formatPointer, partsOfPointer, unescapePointerPart } from './json-pointer.ts';
export { describeLimit, LIMITS, type LimitName } from './limits.ts';
export { compareRanks, groupBy, isSameList, sortedBy, sortedByRanks, startsWith } from './lists.ts';
export { getOrCreate, memoize } from './memo.ts';
export { isTypoOf, nearest, nearestAmong } from './nearest.ts';
export type { Place, Range } from './place.ts';
export { RecentMap } from './recent-map.ts';
export { appended, shortSort } from './short-lists.ts';
export { differenceBetween, type TextDifference } from './text-difference.ts';
export { codePoint, counted, folderName, INVISIBLE, listed, LONGEST_QUOTE, quoted, sentence } from './words.ts';
