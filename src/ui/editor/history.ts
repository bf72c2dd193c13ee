const MOST_STEPS = 100;

/** Undo for a text field. The browser's own undo forgets any change that was not typed. */
export class History {
  private readonly past: string[] = [];
  private future: string[] = [];
  private typing = false;

  constructor(private text: string) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  /** A run of typing is one step. */
  note(text: string, typing = false): void {
    if (text === this.text) return;
    if (!(typing && this.typing)) this.past.push(this.text);
    if (this.past.length > MOST_STEPS) this.past.shift();
    [this.text, this.typing, this.future] = [text, typing, []];
  }

  undo(): string {
    return this.move(this.past, this.future);
  }

  redo(): string {
    return this.move(this.future, this.past);
  }

  private move(from: string[], to: string[]): string {
    if (from.length > 0) to.push(this.text);
    this.typing = false;
    return (this.text = from.pop() ?? this.text);
  }
}
