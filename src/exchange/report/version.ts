import { matchVersion, type VersionMatch } from '../../model/index.ts';

export interface Mention {
  text: string;
  isProse: boolean;
  /** It stands under a heading, or after a command, that asks for the version. */
  isAboutVersion: boolean;
}

export type NamedVersion = VersionMatch & { works: boolean };

const VERSION =
  /(?<![\w.:@=-]|\/(?<!kustomize\/))(v?)([1-9]\.\d{1,2})(\.\d{1,2})?(?![\d]|\.\d)|(?<=Version:"?)(v?)(\d\.\d{1,2})(\.\d{1,2})/g;
const KUSTOMIZE = /kustomize\W{0,3}(?:version\W{0,3})?$/i;
const KUBECTL = /(?:kubectl|client)\W{0,3}(?:version\W{0,3}|is )?$|(?:Client|kubectl) Version.*$/i;
const ON = /\b(?:versions?|release|on|since|with)\W+$/i;
const OTHER_PRODUCTS =
  /\b(?:helm|argo ?(?:cd)?|flux|go|golang|zsh|bash|ubuntu|debian|macos|linux|kernel|openshift|python|powershell|redis|mysql|image|tag|chart|server|skaffold|yq)\W{0,3}(?:version\W{0,3})?$/i;

const SAID_TO_WORK = /\b(?:work(?:s|ed|ing)|fine|succeeds|correct(?:ly)?|(?:upgrad|updat|went|mov)\w* .*from)\b/i;
const SAID_TO_FAIL = /\b(?:not|no longer|stop\w*|fail\w*|error|broke\w*)\b|n't/i;

/** The versions of kustomize that a report names, in order. Failing that, those of kubectl. */
export function versionsIn(mentions: Mention[]): NamedVersion[] {
  const found = mentions.flatMap(({ text, isProse, isAboutVersion }) =>
    text.split(/\n|(?<!")[.,;] | \((?=\w+ )|\b(?:but|to(?= v?\d))\b/i).flatMap((clause) =>
      [...clause.matchAll(VERSION)].flatMap(({ 0: written, index }) => {
        const [before, number] = [clause.slice(Math.max(0, index - 80), index), written.replace('v', '')];
        const isKubectl = number.startsWith('1.');
        const isIntroduced = isAboutVersion || (isKubectl ? KUBECTL : KUSTOMIZE).test(before);
        const isLikely =
          /^v[3-5]|^[3-5].*\..*\./.test(written) || (/^[3-5]|^2\.[01]\./.test(number) && ON.test(before));
        const match = (isIntroduced || (isProse && isLikely)) && !OTHER_PRODUCTS.test(before) && matchVersion(number);
        return match ? { ...match, isKubectl, works: SAID_TO_WORK.test(clause) && !SAID_TO_FAIL.test(clause) } : [];
      }),
    ),
  );
  const named = found.some(({ isKubectl }) => !isKubectl) ? found.filter(({ isKubectl }) => !isKubectl) : found;
  return named.filter(({ asked }, at) => named.findIndex((other) => other.asked === asked) === at);
}
