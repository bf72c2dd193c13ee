import type { LogLine } from '../../cluster/nodes/nodes';
import type { Pod } from '../../cluster/types';
import type { Invocation } from '../command';

export interface LogStream {
  pod: Pod;
  container: string;
  /** Prints a line. Returns false if the stream wants no more lines. */
  write(line: LogLine): boolean;
}

export function lineText({ text, unterminated }: LogLine): string {
  return unterminated ? text : `${text}\n`;
}

/** Passes on new lines until every container has exited. */
export async function followLogs({ proc, server: { kubelets } }: Invocation, streams: LogStream[]): Promise<void> {
  const open = new Set(streams.filter(({ pod, container }) => kubelets.isRunning(pod, container)));
  const arrivals: [LogStream, LogLine | undefined][] = [];
  let wake: (() => void) | undefined;
  const unsubscribe = kubelets.onLog((source, line) => {
    for (const stream of open) {
      const { namespace, name } = stream.pod.metadata;
      if (name !== source.pod || namespace !== source.namespace || stream.container !== source.container) continue;
      arrivals.push([stream, line]);
      wake?.();
    }
  });
  try {
    while (open.size > 0) {
      await proc.waitFor((listener) => {
        wake = listener;
        return () => (wake = undefined);
      });
      for (const [stream, line] of arrivals.splice(0))
        if (open.has(stream) && !(line && stream.write(line))) open.delete(stream);
    }
  } finally {
    unsubscribe();
  }
}
