import { Icon } from './Icon.tsx';

/** A circle beside a goal or a question, with a tick once that is met. */
export function MetMark({ isMet }: { isMet: boolean | undefined }) {
  return (
    <span className="met-mark" role="img" aria-label={isMet ? 'Met:' : 'Not met:'} data-met={isMet || undefined}>
      {isMet && <Icon name="check" />}
    </span>
  );
}
