import { matchVersion, type VersionMatch } from '../../engine/versions.ts';

export interface Mention {
  text: string;
  isProse: boolean;
  /** It stands under a heading, or after a command, that asks for the version. */
  isAboutVersion: boolean;
}

const VERSION =
  /(?<![\w.:@=-]|\/(?<!kustomize\/))(v?)(\d\.\d{1,2})(\.\d{1,2})?(?![\d]|\.\d)|(?<=Version:"?)(v)(\d\.\d{1,2})(\.\d{1,2})/g;
const OTHER_PRODUCTS =
  /\b(?:helm|argo ?(?:cd)?|flux|go|golang|zsh|bash|ubuntu|debian|macos|linux|kernel|openshift|python|powershell|redis|mysql|image|tag|chart|server|skaffold|yq)\W{0,3}(?:version\W{0,3})?$/i;

/** The first version of kustomize that a report names. Failing that, the first of kubectl. */
export function findVersion(mentions: Mention[]): VersionMatch | undefined {
  let kubectl: string | undefined;
  for (const { text, isProse, isAboutVersion } of mentions) {
    for (const { 0: found, index } of text.matchAll(VERSION)) {
      const before =
        text
          .slice(Math.max(0, index - 80), index)
          .split('\n')
          .at(-1) ?? '';
      if (OTHER_PRODUCTS.test(before)) continue;
      const number = found.replace('v', '');
      if (number.startsWith('1.')) {
        if (/(?:kubectl|client)\W{0,3}(?:version\W{0,3}|is )?$|Client Version.*$/i.test(before) || isAboutVersion)
          kubectl ??= number;
        continue;
      }
      const isIntroduced = isAboutVersion || /kustomize\W{0,3}(?:version\W{0,3})?$/i.test(before);
      const isWhole =
        found.startsWith('v') ||
        number.split('.').length === 3 ||
        /\b(?:version|release|on|since|with)\W+$/i.test(before);
      if (isIntroduced ? /^[2-9]/.test(number) : isProse && isWhole && /^[3-5]/.test(number))
        return matchVersion(number);
    }
  }
  return kubectl === undefined ? undefined : matchVersion(kubectl);
}
