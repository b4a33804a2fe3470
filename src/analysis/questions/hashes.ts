// Nobody can know a name hash beforehand, so an expected output may have any hash, or a stand-in for one.

/** A name hash, or what people write in its place. */
const HASH = /-(?:[bcdfghkmt245-9]{10}|x{4,}|X{4,}|<[\w -]+>|\$\{\w+\})(?![\w-])|-(?:hash|HASH)$/g;

const ANY_HASH = '-<hash>';

export function withAnyHash(text: string): string {
  return text.replace(HASH, ANY_HASH);
}

export function withoutHash(text: string): string {
  return text.replace(HASH, '');
}

/** Two names differ in their hashes only if one of them has none. */
export function isSameButForHash(left: string, right: string): boolean {
  return left === right || withAnyHash(left) === withAnyHash(right);
}
