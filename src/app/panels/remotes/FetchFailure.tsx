import { Alert } from '../../controls/Alert.tsx';
import { useRemoteFetch } from './store.ts';
import './remotes.css';

/** Why the last fetch failed, if it was the one for `of`. */
export function FetchFailure({ of }: { of: string }) {
  const failure = useRemoteFetch((state) => state.failure);
  if (failure?.url !== of) return null;
  return <Alert severity="error" text={failure.message} />;
}
