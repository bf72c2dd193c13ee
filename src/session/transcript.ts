import { LIMITS } from '../base/limits';
import type { RanCommand } from '../lesson/scene';
import type { Chunk, TranscriptEntry } from '../protocol/state';
import type { Reads } from '../workstation/reads';

const size = ({ chunks, command = '' }: TranscriptEntry): number =>
  chunks.reduce((sum, { text }) => sum + text.length, command.length);

/** Keeps the end of a long output, from the start of a line. */
function keepTail(chunks: Chunk[]): Chunk[] {
  let room = LIMITS.scrollbackCharacters / 4;
  const kept: Chunk[] = [];
  for (const chunk of chunks.toReversed()) {
    if (chunk.text.length > room) {
      const tail = chunk.text.slice(chunk.text.length - room);
      kept.push({ ...chunk, text: tail.slice(tail.indexOf('\n') + 1) });
      break;
    }
    room -= chunk.text.length;
    kept.push(chunk);
  }
  return [{ stream: 'note', text: 'The start of this output has scrolled away.' }, ...kept.reverse()];
}

/** What the terminal shows, within its scrollback. Entries are immutable, so a moment keeps them by reference. */
export class Transcript {
  #entries: readonly TranscriptEntry[] = [];
  private nextId = 1;
  /** The size of the last entry, which is the only one that grows. */
  private written = 0;

  get entries(): readonly TranscriptEntry[] {
    return this.#entries;
  }

  /** Goes back, or forward, to other entries. They get new ids, which the page expects to be consecutive. */
  restore(entries: readonly TranscriptEntry[]): void {
    const shared = entries[0] === this.#entries[0];
    this.#entries = shared ? entries : entries.map((entry) => ({ ...entry, id: this.nextId++ }));
    this.nextId = (this.#entries.at(-1)?.id ?? this.nextId) + 1;
    // A command in flight cannot be restored, so it ends as Ctrl-C would end it.
    if (entries.length > 0 && entries.at(-1)?.exitCode === undefined) {
      this.write('input', '^C\n');
      this.end(130);
    }
  }

  begin(directory: string, command?: string): void {
    let room = LIMITS.scrollbackCharacters;
    const oldest = this.#entries.findLastIndex((entry) => (room -= size(entry) + 200) < 0);
    this.#entries = [...this.#entries.slice(oldest + 1), { id: this.nextId++, command, directory, chunks: [] }];
    this.written = 0;
  }

  write(stream: Chunk['stream'], text: string): void {
    this.written += text.length;
    this.change((entry) => {
      const last = entry.chunks.at(-1);
      const joins = last?.stream === stream && stream !== 'note';
      const chunks = joins
        ? entry.chunks.with(-1, { stream, text: last.text + text })
        : [...entry.chunks, { stream, text }];
      if (this.written < LIMITS.scrollbackCharacters / 2 && chunks.length < 2000) return { ...entry, chunks };
      const shortened = { ...entry, chunks: keepTail(chunks.slice(-1000)) };
      this.written = size(shortened);
      return shortened;
    });
  }

  end(exitCode: number): void {
    this.change((entry) => ({ ...entry, exitCode }));
  }

  /** Empties the screen, but for a command that is still running. */
  clear(): void {
    const running = this.#entries.filter(({ exitCode }) => exitCode === undefined);
    this.#entries = running.map((entry) => ({ ...entry, chunks: [] }));
  }

  private change(change: (entry: TranscriptEntry) => TranscriptEntry): void {
    const last = this.#entries.at(-1);
    if (last) this.#entries = this.#entries.with(-1, change(last));
  }
}

export function ranCommand({ command = '', chunks }: TranscriptEntry, reads: Reads): RanCommand {
  const printed = chunks.filter(({ stream }) => stream === 'stdout' || stream === 'stderr');
  return { command, output: printed.map(({ text }) => text).join(''), reads: reads.list() };
}

/** As much of a command as is remembered once it has been judged. */
export function inBrief(ran: RanCommand): RanCommand {
  return { ...ran, command: ran.command.slice(0, 5000), output: ran.output.slice(-20_000) };
}
