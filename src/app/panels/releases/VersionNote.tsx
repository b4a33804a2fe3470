import { releaseFlagFacts } from '../../../analysis/index.ts';
import { counted } from '../../../base/index.ts';
import { isInferred, type VersionMatch } from '../../../model/index.ts';
import { FlagLine } from './FlagLine.tsx';

const CAVEATS = {
  between: 'is not one of our releases',
  older: 'is older than all of our releases, and we do not know every difference',
  newer: 'is newer than any of our releases, and may differ in ways that we do not know',
};

/** Says which of our releases is used instead of a version, and what changed between the two. */
export function VersionNote({ match: { asked, release, fit, switches } }: { match: VersionMatch }) {
  if (fit === 'exact') {
    const how = isInferred(release) ? 'It is inferred from upstream’s source' : 'It is recorded from a real binary';
    return (
      <p>
        {asked} is one of our releases. {how}.
      </p>
    );
  }
  return (
    <div className="version-note">
      <p>
        The playground cannot run {asked}. It {CAVEATS[fit]}. The nearest is {release}.
        {switches.length > 0 && ` We know of ${counted(switches.length, 'change')} between the two.`}
      </p>
      {switches.length > 0 && (
        <ul className="release-flags" aria-label="Changes in between">
          {switches.map((name) => (
            <li key={name}>
              <FlagLine facts={releaseFlagFacts(name)} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
