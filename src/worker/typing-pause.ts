/** A longer time than this between two key presses is a pause in typing. */
export const TYPING_PAUSE_MS = 300;
/** With a long output, a key press that meets slow work costs more, so we wait until one is less likely. */
const LONG_OUTPUT = { lines: 5000, pauseMs: 1000 };

/** Holds back the work that the next key press would make useless, or would have to wait for. */
export class TypingPause {
  #next: Promise<void> | undefined;
  #start: (() => void) | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Resolves when the next pause starts. Undefined unless the user is typing. */
  get next(): Promise<void> | undefined {
    return this.#next;
  }

  noteKey(outputLines: number): void {
    this.#next ??= new Promise((resolve) => (this.#start = resolve));
    clearTimeout(this.#timer);
    const pauseMs = outputLines > LONG_OUTPUT.lines ? LONG_OUTPUT.pauseMs : TYPING_PAUSE_MS;
    this.#timer = setTimeout(() => this.startNow(), pauseMs);
  }

  startNow(): void {
    clearTimeout(this.#timer);
    this.#start?.();
    this.#next = undefined;
  }
}
