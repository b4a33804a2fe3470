// Go's ways with numbers, text, paths and patterns, where they differ from JavaScript's.
export { foldCase } from './fold-case.ts';
export { byteLength, compareBytes, goFloat, goFloat32, goQuote, hex } from './formats.ts';
export { compileGlob, matchesGlob, matchingPrefixes } from './glob.ts';
export {
  afterMove,
  ancestorsOf,
  baseName,
  folderOf,
  isInOrBelow,
  joinPath,
  parentOf,
  pathIn,
  relativePath,
  ROOT,
  workspacePath,
} from './paths.ts';
export { compilePattern, compileRegexp, isLiteral } from './regexp.ts';
export { parseInteger, trimSpace, trimStart } from './strings.ts';
