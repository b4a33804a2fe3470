// Whether a report builds with Helm, and with which.
import { flagsOf, helmFor, isRelease, NEWEST_RELEASE, type Workspace } from '../../model/index.ts';
import type { BuildCommand } from './shell/disk.ts';
import type { Mention } from './version.ts';

const FLAG = /(?<!must specify |without (?:the )?`?)--enable-helm\b/;
const VERSION = /\bhelm\W{0,3}(?:version\W{0,3})?v?([34])\.\d|BuildInfo\{Version:"v([34])\./i;

/** `commands` are those that build the folder in question. Without one, the flag may stand anywhere in the report. */
export function helmSettingOf(
  commands: readonly BuildCommand[],
  mentions: readonly Mention[],
  { release = NEWEST_RELEASE, error = '' }: { release?: string | undefined; error?: string | undefined },
): Pick<Workspace, 'helm'> {
  const isAsked =
    commands.length > 0
      ? commands.some(({ enablesHelm }) => enablesHelm)
      : mentions.some(({ text }) => FLAG.test(text));
  if (!isAsked || error.includes('must specify --enable-helm')) return {};
  const major = mentions.map(({ text }) => VERSION.exec(text)?.slice(1).find(Boolean)).find(Boolean);
  if (major) return { helm: major === '3' ? '3.19.0' : '4.2.0' };
  return { helm: helmFor(flagsOf(isRelease(release) ? release : NEWEST_RELEASE)) };
}
