import { notifyOfFailedDownload } from '../../controls/on-demand.tsx';

export const loadHelmEditing = () => import('./helm-editing.ts').catch(notifyOfFailedDownload);
