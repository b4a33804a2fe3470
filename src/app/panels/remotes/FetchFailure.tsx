import { Prose } from '../../controls/controls.tsx';
import { Icon } from '../../controls/Icon.tsx';
import { useRemoteFetch } from './store.ts';
import './remotes.css';

/** Why the last fetch failed, if it was the one for `of`. */
export function FetchFailure({ of }: { of: string }) {
  const failure = useRemoteFetch((state) => state.failure);
  if (failure?.url !== of) return null;
  return (
    <p className="callout" role="alert">
      <Icon name="error" />
      <span>
        <Prose text={failure.message} />
      </span>
    </p>
  );
}
