// The file's name starts with `helm-`, so that the service worker stores it only once a chart has needed it.
import { useEffect, useMemo } from 'react';
import { Button } from 'react-aria-components';
import { quoted, type Place } from '../../../base/index.ts';
import {
  copiesInWorkspace,
  fetchableUrl,
  missingChart,
  pullCommand,
  type ChartArchive,
  type MissingChart,
} from '../../../exchange/charts/index.ts';
import type { Workspace } from '../../../model/index.ts';
import { Code, CopyButton, Prose } from '../../controls/controls.tsx';
import { PickButton } from '../../controls/PickButton.tsx';
import { useDropTarget } from '../../state/drop-target.ts';
import { FetchFailure } from '../remotes/FetchFailure.tsx';
import { cancel, useRemoteFetch } from '../remotes/store.ts';
import { copyChart, fetchChart, keyOf, supplyChart, useArchiveElsewhere } from './store.ts';
import './charts.css';

/** The ways to get a missing chart. `place` is where the build stopped. */
export function ChartActions({ built, place }: { built: Workspace; place: Place | undefined }) {
  const chart = useMemo(() => missingChart(built, place), [built, place]);
  const key = chart ? keyOf(chart) : '';
  const { running, failure } = useRemoteFetch();
  const archive = useArchiveElsewhere(({ found }) => (found?.key === key ? found.archive : undefined));
  if (!chart) return null;
  const host = fetchableUrl(archive?.url ?? chart.repo)?.host;
  const [copy] = copiesInWorkspace(built, chart);
  return (
    <div className="remote-actions">
      {archive && <ArchiveElsewhere archive={archive} />}
      {(host || copy || running) && (
        <div>
          {/* One button both fetches and cancels, so that it keeps the focus. */}
          {(host || running) && (
            <Button
              className={running ? 'button' : 'button primary'}
              onPress={running ? cancel : () => void fetchChart(chart, archive)}
            >
              {running ? 'Cancel' : `Fetch from ${host}`}
            </Button>
          )}
          {running && <output className="muted">{running.text}</output>}
          {copy && !running && (
            <Button className="button" onPress={() => void copyChart(chart, copy)}>
              <span>
                Use <Code text={copy} />
              </span>
            </Button>
          )}
        </div>
      )}
      <FetchFailure of={key} />
      {chart.repo && (!host || failure?.url === key) && (
        <PullCommand chart={chart} intro={host || archive ? 'Or pull it with Helm:' : whyNotFetched(chart)} />
      )}
      <DropArea chart={chart} />
    </div>
  );
}

function whyNotFetched({ repo }: MissingChart): string {
  return repo.startsWith('oci://')
    ? 'A web page cannot read an OCI registry. Pull the chart with Helm:'
    : 'This page can fetch only from public repositories on GitHub Pages. Pull the chart with Helm:';
}

function ArchiveElsewhere({ archive: { url, version } }: { archive: ChartArchive }) {
  const { host } = new URL(url);
  return (
    <p role="status">
      <Prose text={`The repository keeps version ${quoted(version)} on ${quoted(host)}`} />
      {fetchableUrl(url) ? (
        '.'
      ) : (
        <>
          , which this page cannot read.{' '}
          <a href={url} target="_blank" rel="noreferrer">
            Download it from {host}
          </a>
          , and drop it here.
        </>
      )}
    </p>
  );
}

function PullCommand({ chart, intro }: { chart: MissingChart; intro: string }) {
  const command = pullCommand(chart);
  if (!command)
    return <p className="muted">There is no command to pull this chart: its entry has a control character.</p>;
  return (
    <>
      <p className="muted">{intro}</p>
      <div className="pull-command">
        <code>{command}</code>
        <CopyButton text={command} label="Copy the command" />
      </div>
    </>
  );
}

/** While it is shown, the whole page takes the drop, so that a near miss does not start an import. */
function DropArea({ chart }: { chart: MissingChart }) {
  useEffect(() => {
    const label = `Drop to add the chart ${chart.name}`;
    useDropTarget.setState({ target: { label, take: (items, decline) => void supplyChart(chart, items, decline) } });
    return () => useDropTarget.setState({ target: undefined });
  }, [chart]);
  const pick = (files: File[]) => supplyChart(chart, files);
  return (
    <div className="chart-drop">
      <p>
        <Prose text="Drop the chart’s `.tgz` file or its folder here." />
      </p>
      <PickButton picks="file" onPick={pick}>
        Choose a file
      </PickButton>
      <PickButton picks="folder" onPick={pick}>
        Choose a folder
      </PickButton>
      <p className="muted">
        <Prose
          text={`It goes into ${quoted(chart.folder)}${chart.repo ? ', read-only' : ''}. Share links include it.`}
        />
      </p>
    </div>
  );
}
