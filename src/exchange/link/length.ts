/** Where a URL of this length stops working, or `undefined` if it is short enough to post anywhere. */
export function adviseOnLength(urlLength: number): LengthAdvice | undefined {
  return THRESHOLDS.find(({ limit }) => urlLength > limit);
}

interface LengthAdvice {
  /** The greatest of the limits that the URL is past. */
  limit: number;
  severity: 'note' | 'warning' | 'error';
  message: string;
}

const THRESHOLDS: readonly LengthAdvice[] = [
  {
    limit: 1_000_000,
    severity: 'error',
    message: 'Browsers may refuse a link this long. Remove the files that the build does not need.',
  },
  {
    limit: 65_536,
    severity: 'warning',
    message: 'This is too long for chat or a GitHub comment, and Safari may not open it. Send it in a text file.',
  },
  {
    limit: 40_000,
    severity: 'warning',
    message: 'Chat apps, Slack included, will cut this link. It fits in a GitHub comment, but may not be clickable.',
  },
  {
    limit: 4_000,
    severity: 'warning',
    message: 'Chat apps may cut or split a link this long, and GitHub may not make it clickable.',
  },
  {
    limit: 2_000,
    severity: 'note',
    message: 'This fits in GitHub and Slack, but not in chat apps that allow 2,000 characters, such as Discord.',
  },
];
