// The file's name starts with `helm-`, so that the service worker stores it only once the example is opened.
export const CHART_FILES = import.meta.glob<string>('./chart/**', { query: '?raw', import: 'default', eager: true });
