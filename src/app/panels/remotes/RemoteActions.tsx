import { useMemo } from 'react';
import { Button } from 'react-aria-components';
import { referencesFrom } from '../../../analysis/index.ts';
import type { Place } from '../../../base/index.ts';
import { addressOfRemote, usableUrlFor, webPageAddress, type PageAddress } from '../../../exchange/github/index.ts';
import { isRemoteFile, parseRepoSpec, type Workspace } from '../../../model/index.ts';
import { Prose } from '../../controls/controls.tsx';
import { PickButton } from '../../controls/PickButton.tsx';
import { FetchFailure } from './FetchFailure.tsx';
import { cancel, checkWithGitHub, fetchFromGitHub, supply, useRemoteFetch } from './store.ts';
import './remotes.css';

/** The buttons that fetch or supply a missing remote. `place` is where the build stopped. */
export function RemoteActions({ built, place }: { built: Workspace; place: Place | undefined }) {
  const { running, checked } = useRemoteFetch();
  const [url, others] = useMemo(() => unfetched(built, place), [built, place]);
  if (url === undefined) return null;
  const canFetch = addressOfRemote(url) !== undefined;
  const page = webPageAddress(url);
  const usable = checked?.url === url ? checked.usable : undefined;
  const pick = (files: File[]) => supply(url, files);
  const isBase = parseRepoSpec(url) !== undefined && !/\.(?:ya?ml|json)$/.test(url);
  return (
    <div className="remote-actions">
      <p className="muted">
        <Prose text={page ? adviceForPage(page, usable) : adviceFor(canFetch)} />
      </p>
      <div>
        {/* One button both fetches and cancels, so that it keeps the focus. */}
        {(canFetch || running) && (
          <Button
            className={running ? 'button' : 'button primary'}
            onPress={running ? cancel : () => void fetchFromGitHub(url)}
          >
            {running ? 'Cancel' : 'Fetch from GitHub'}
          </Button>
        )}
        {running ? (
          <>
            <progress aria-label="Progress" value={running.fraction} />
            <output className="muted">{running.text}</output>
          </>
        ) : (
          <>
            {canFetch && others.length > 0 && (
              <Button className="button" onPress={() => void fetchFromGitHub(url, others)}>
                Fetch all {others.length + 1}
              </Button>
            )}
            {page && !usable && isRefUnsure(page) && (
              <Button className="button" onPress={() => void checkWithGitHub(url, page)}>
                Check with GitHub
              </Button>
            )}
            <PickButton picks="file" onPick={pick}>
              {!isBase ? 'Supply the file' : isRemoteFile(url) ? 'Supply a file or an archive' : 'Supply an archive'}
            </PickButton>
            {isBase && (
              <PickButton picks="folder" onPick={pick}>
                Supply a folder
              </PickButton>
            )}
          </>
        )}
      </div>
      <FetchFailure of={url} />
    </div>
  );
}

/** The URL at `place`, and the build's other unfetched ones that are on GitHub. */
function unfetched(built: Workspace, place: Place | undefined): [string | undefined, string[]] {
  const waiting = referencesFrom(built, built.dir).filter(({ isRemote, path }) => isRemote && path === undefined);
  const atPlace = waiting.find(
    ({ range }) => range.file === place?.file && range.line === place.line && range.endColumn > place.column,
  );
  const url = (atPlace ?? waiting[0])?.written;
  const others = new Set(waiting.map(({ written }) => written).filter((each) => each !== url && addressOfRemote(each)));
  return [url, [...others]];
}

function adviceFor(canFetch: boolean): string {
  return canFetch
    ? 'The copy is read-only and pinned to its commit. Share links include it, so they work offline.'
    : 'This page can fetch only repositories and raw files on GitHub. Download or clone this one, and supply it here.';
}

function adviceForPage(page: PageAddress, checked: string | undefined): string {
  const advice = !checked && isRefUnsure(page) ? 'If the name of the branch or tag has no slash, write' : 'Write';
  return `This is the address of a web page, which the real kustomize cannot use either. ${advice} \`${checked ?? usableUrlFor(page)}\`.`;
}

/** Only GitHub knows where a ref ends and the path starts. */
function isRefUnsure({ kind, refAndPath }: PageAddress): boolean {
  return kind === 'tree' && refAndPath.length > 1;
}
