import { type ArgumentsOf, METHODS, type Request } from '../../protocol/methods';
import type { Draft } from './work';

/** What the learner has asked of the worker, until it is stored. The worker cannot be asked to save as the page closes. */
export class UnsavedRequests {
  private requests: Request[] = [];

  hasAfter(upTo: number): boolean {
    return this.requests.some(({ id }) => id > upTo);
  }

  note(request: Request): void {
    if (METHODS[request.method].effect !== 'edits') return;
    const isOverwritten = ({ method, args }: Request): boolean =>
      method === 'writeFile' && request.method === method && request.args[0] === args[0];
    this.requests = [...this.requests.filter((each) => !isOverwritten(each)), request];
  }

  /** A stored save holds the requests up to this id. */
  forget(upTo: number): void {
    this.requests = this.requests.filter(({ id }) => id > upTo);
  }

  /** For a save of the requests up to this id: the later text for the editor, and the later commands before `line`. */
  draft(upTo: number, line: string): Draft {
    const files = new Map<string, string>();
    const commands: string[] = [];
    for (const { method, args } of this.requests.filter(({ id }) => id > upTo)) {
      if (method === 'writeFile') files.set(...(args as ArgumentsOf<'writeFile'>));
      if (method === 'run') commands.push(...(args as ArgumentsOf<'run'>));
      if (method !== 'enter') continue;
      const [text, continued] = args as ArgumentsOf<'enter'>;
      // Each line of a longer command is sent with those before it.
      if (commands.at(-1) === continued.join('\n')) commands.pop();
      commands.push([...continued, text ?? ''].join('\n'));
    }
    // One that is still queued or unfinished is in `line` already.
    const ran = commands.filter((command) => !`\n${line}\n`.includes(`\n${command}\n`));
    return { line: [...ran, line].filter(Boolean).join('\n'), files: Object.fromEntries(files) };
  }
}
