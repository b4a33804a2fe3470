/** A text with the start of each line noted, so that a line can be had without splitting all of it. */
export class Lines {
  readonly text: string;
  readonly longest: number = 0;
  readonly #starts = [0];

  constructor(text: string) {
    this.text = text;
    for (let start = 0; start < text.length;) {
      const newline = text.indexOf('\n', start);
      const end = newline < 0 ? text.length : newline;
      this.longest = Math.max(this.longest, end - start);
      this.#starts.push((start = end + 1));
    }
  }

  get count(): number {
    return this.#starts.length - 1;
  }

  /** Lines count from 0. */
  startOf(line: number): number {
    return this.#starts[line] ?? this.text.length;
  }

  at(line: number): string {
    return this.text.slice(this.startOf(line), this.startOf(line + 1) - 1);
  }
}
