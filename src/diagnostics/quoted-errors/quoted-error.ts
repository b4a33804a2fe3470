// What we can say about an error message that comes without its files.
import { quoted } from '../../base/index.ts';
import { baseName } from '../../go/index.ts';
import { recognizeError } from './phrases.ts';
import { recognizeRefusal, type QuotedRefusal } from './quoted-refusal.ts';

export interface QuotedError {
  /** The page that explains it, then the pages of other causes with the same message. */
  codes: [string, ...string[]];
  /** The files that would let us say more, each as a phrase. Backticks mark the user's own names. */
  wantedFiles: string[];
}

const FOLDER =
  /(?:of path|from path|for path|in directory|files? under:?|(?:candidate|visited) root) \\*'?([^\s'\\:]+)/g;
const FILE = /[\w.@/-]*\w\.(?:ya?ml|json|env|properties)\b(?!: \|)/g;
/** A resource's id, as releases print it since 4.5, and as a Go value. */
const RESOURCE = /\b([A-Z]\w+)\.(?:v\w+|\[noVer\])\.[\w.[\]-]+\/([\w:.-]+)\.|Kind:\\*"(\w+)\\*".*?Name:\\*"([\w:.-]+)/;
const MOST_FILES = 6;
const OWN_KUSTOMIZATION = 'the `kustomization.yaml` of the folder that you build';

export function readQuotedError(message: string): QuotedError | undefined {
  const refusal = recognizeRefusal(message);
  if (refusal) return readQuotedRefusal(refusal);
  const error = recognizeError(message);
  if (!error) return undefined;
  const text = error.innermost;
  const folders = Array.from(text.matchAll(FOLDER), ([, path = '']) => baseName(path)).filter((name) => name !== '');
  const files = (text.match(FILE) ?? []).map(baseName).filter((name) => !name.startsWith('kustomization.'));
  const [kind, name] = RESOURCE.exec(text)?.slice(1).filter(Boolean) ?? [];
  const wanted = [
    OWN_KUSTOMIZATION,
    ...[...folders.map((folder) => `${folder}/kustomization.yaml`), ...files].map(quoted),
    ...(name ? [`each file that defines or patches the ${kind} ${quoted(name)}`] : []),
  ];
  return { codes: [error.code, ...error.related], wantedFiles: [...new Set(wanted)].slice(0, MOST_FILES) };
}

function readQuotedRefusal({ codes: [code, ...others], text }: QuotedRefusal): QuotedError {
  const [, kind, name] = /\b([A-Z]\w*)[\w.-]{0,200} "([^"]+)" is invalid:/.exec(text) ?? [];
  const resource = name ? `the ${kind} ${quoted(name)}` : 'the refused resource';
  return {
    codes: [`cluster-${code}`, ...others.map((other) => `cluster-${other}`)],
    wantedFiles: [OWN_KUSTOMIZATION, `each file that defines or patches ${resource}`],
  };
}
