/** The user's text as one line of Markdown, in which nothing has a special meaning. */
export function markdownText(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');
}
