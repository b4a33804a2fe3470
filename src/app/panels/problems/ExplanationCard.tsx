import { useId, useState, type ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { Explanation, Fix } from '../../../diagnostics/index.ts';
import type { Workspace } from '../../../model/index.ts';
import { Prose } from '../../controls/controls.tsx';
import { Icon } from '../../controls/Icon.tsx';
import { onDemand } from '../../controls/on-demand.tsx';
import { Story } from '../../controls/Story.tsx';
import { applyFix, runOrNotify } from '../../state/file-actions.ts';
import { useIsTask } from '../../state/use-is-task.ts';
import { CodeLink } from './CodeLink.tsx';
import { Excerpt } from './Excerpt.tsx';
import { UpstreamThreads } from './UpstreamThreads.tsx';

const FixDiff = onDemand(async () => (await import('./FixDiff.tsx')).FixDiff);

const AT_ONCE = 12;

interface ExplanationCardProps {
  explanation: Explanation;
  /** The workspace that the explanation is about. */
  built: Workspace;
  /** kustomize's own words for it, which people search for. */
  quote?: string | undefined;
  /** Undefined for a card that cannot be folded to its headline. */
  startsFolded?: boolean;
  /** More links, for the row under the headline. */
  children?: ReactNode;
  /** Solutions that are not edits, such as fetching a remote. Shown under the help text. */
  actions?: ReactNode;
}

export function ExplanationCard({ startsFolded, ...props }: ExplanationCardProps) {
  const { severity, title } = props.explanation;
  const [isToggled, setToggled] = useState(false);
  const isFolded = Boolean(startsFolded) !== isToggled;
  const headline = (
    <>
      <Icon name={severity} />
      <span>
        <span className="visually-hidden">{severity}: </span>
        <Prose text={title} />
      </span>
    </>
  );
  return (
    <article className="explanation" data-severity={severity}>
      <h2>
        {startsFolded === undefined ? (
          headline
        ) : (
          <Button className="explanation-fold" aria-expanded={!isFolded} onPress={() => setToggled(!isToggled)}>
            {headline}
            <Icon name={isFolded ? 'chevronRight' : 'chevronDown'} />
          </Button>
        )}
      </h2>
      {!isFolded && <ExplanationBody {...props} />}
    </article>
  );
}

function ExplanationBody({ explanation, built, quote, children, actions }: ExplanationCardProps) {
  const { code, story, answers, details, help, places, fixes, upstream } = explanation;
  const [shownPlaces, more] = useFirstFew(places);
  const isTask = useIsTask();
  const [isAsked, setAsked] = useState(false);
  const showsWayOut = !isTask || isAsked;
  const links = (
    <div className="explanation-links">
      <CodeLink code={code} />
      {children}
    </div>
  );
  const excerpts = (
    <>
      {shownPlaces.map((place, index) => (
        <Excerpt key={index} place={place} workspace={built} isMainPlace={index === 0} />
      ))}
      {more}
    </>
  );
  const threads = upstream && showsWayOut && <UpstreamThreads threads={upstream} />;
  // An answer is read in the low panel under the output, and its story already links to its places.
  const fixesFirst = story && answers && explanation.severity !== 'error';
  return (
    <>
      {quote && (
        <p className="explanation-quote">
          kustomize says: <samp>{quote}</samp>
        </p>
      )}
      {!fixesFirst && links}
      {story && <Story steps={story} />}
      {details.map((paragraph, index) => (
        <p key={index}>
          <Prose text={paragraph} />
        </p>
      ))}
      {!fixesFirst && threads}
      {!fixesFirst && excerpts}
      {isTask && (help || fixes.length > 0) && (
        <p>
          <Button className="button" aria-expanded={isAsked} onPress={() => setAsked(!isAsked)}>
            Stuck? See how to fix it
            <Icon name={isAsked ? 'chevronUp' : 'chevronDown'} />
          </Button>
        </p>
      )}
      {showsWayOut && help && (
        <p>
          <Prose text={help} />
        </p>
      )}
      {actions}
      {showsWayOut && fixes.length > 0 && (
        <ul className="fixes" aria-label="Fixes">
          {fixes.map((fix, index) => (
            <FixRow key={index} fix={fix} built={built} />
          ))}
        </ul>
      )}
      {fixesFirst && threads}
      {fixesFirst && excerpts}
      {fixesFirst && links}
    </>
  );
}

interface ExplanationListProps {
  explanations: Explanation[];
  built: Workspace;
  /** How many start unfolded. By default, only a list of one does. */
  unfolded?: number;
  /** More links for a card. */
  linksOf?: (explanation: Explanation) => ReactNode;
}

export function ExplanationList({
  explanations,
  built,
  unfolded = explanations.length > 1 ? 0 : 1,
  linksOf,
}: ExplanationListProps) {
  const [shown, more] = useFirstFew(explanations);
  return (
    <>
      {shown.map((explanation, index) => (
        <ExplanationCard key={index} {...{ explanation, built }} startsFolded={index >= unfolded}>
          {linksOf?.(explanation)}
        </ExplanationCard>
      ))}
      {more}
    </>
  );
}

function FixRow({ fix, built }: { fix: Fix; built: Workspace }) {
  const id = useId();
  return (
    <li>
      <div>
        <strong id={`${id}-title`}>
          <Prose text={fix.title} />
        </strong>
        <p className="muted">
          <Prose text={fix.effect} />
        </p>
      </div>
      <Button
        id={id}
        className="button"
        aria-labelledby={`${id} ${id}-title`}
        onPress={() => runOrNotify(() => applyFix(fix, built), 'This fix cannot be applied: ')}
      >
        Apply
      </Button>
      {fix.alsoChanges.length > 0 && (
        <div className="also-changes">
          <span id={`${id}-also`}>What else it changes:</span>
          <ul aria-labelledby={`${id}-also`}>
            {fix.alsoChanges.map((change, index) => (
              <li key={index}>
                <Prose text={change} />
              </li>
            ))}
          </ul>
        </div>
      )}
      <FixDiff fixed={fix.workspace} built={built} />
    </li>
  );
}

/** Returns the first items of a list that may be long, and a button that shows more. */
function useFirstFew<Item>(items: Item[]) {
  const [limit, setLimit] = useState(AT_ONCE);
  const more = items.length > limit && (
    <Button className="link" onPress={() => setLimit(limit + 4 * AT_ONCE)}>
      {(items.length - limit).toLocaleString('en')} more
    </Button>
  );
  return [items.slice(0, limit), more] as const;
}
