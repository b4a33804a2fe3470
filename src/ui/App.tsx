import { NoticeBar } from './common/NoticeBar.tsx';
import { IS_EMBEDDED } from './embed/embedded.ts';
import { EmbedHeader } from './embed/EmbedHeader.tsx';
import { Header } from './header/Header.tsx';
import { Columns } from './layout/Columns.tsx';
import { ColumnTabs } from './layout/ColumnTabs.tsx';
import { NARROW, useMedia } from './layout/media.ts';
import { Guide } from './note/Guide.tsx';
import { SearchHost } from './search/SearchHost.tsx';
import './app.css';
import './layout/layout.css';

/** The layout alone. Each column fills whatever holds it and takes its state from the stores. */
export function App() {
  const isNarrow = useMedia(NARROW);
  return (
    <div className="app">
      {IS_EMBEDDED ? <EmbedHeader /> : <Header />}
      <Guide />
      <main>{isNarrow ? <ColumnTabs /> : <Columns />}</main>
      <SearchHost />
      <NoticeBar />
    </div>
  );
}
