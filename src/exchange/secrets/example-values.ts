/**
 * The generator values of our examples and lessons. They are public, so they stay when a learner moves them to a
 * `secretGenerator` or to an env file. A test keeps this list complete.
 */
export const EXAMPLE_VALUES: ReadonlySet<string> = new Set([
  'CURRENCY=EUR',
  'EVICTION=lru',
  'HOST=db.prod',
  'HOST=localhost',
  'LOG=info',
  'LOG=warn',
  'LOG_LEVEL=debug',
  'LOG_LEVEL=info',
  'LOG_LEVEL=warn',
  'MAX_MEMORY=128mb',
  'MAX_MEMORY=1gb',
  'PAGE_SIZE=20',
  'PORT=5432',
  'SMTP_HOST=smtp.example.com',
  'THEME=dark',
  'TIMEOUT=5s',
  'mode=live',
  'port=8080',
]);
