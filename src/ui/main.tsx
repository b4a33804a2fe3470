import { createRoot } from 'react-dom/client';
import './theme.css';
import { App } from './App.tsx';
import { buildOnEveryEdit } from './stores/build.ts';
import { startSession } from './stores/session.ts';

buildOnEveryEdit();
// Not a top-level await: lazy chunks import this module, and would wait for it.
void startSession().then(() => createRoot(document.getElementById('root')!).render(<App />));
