import { useEffect, useState } from 'react';
import type { DiagramView } from '../../protocol/diagram';
import { lastingCauses, type Cause, type GapSource, type Grouping, type Remedy } from '../../protocol/groups';
import { messageOf } from '../notices';
import { lab, useLab } from '../store';

export interface Offer {
  cause: Cause;
  /** Absent while changes are being tried. */
  remedies?: Remedy[];
  failure?: string;
}

/** Typing, or a cluster that is changing, would call off one search after another. */
const REST_MS = 300;

/** Asks the worker about one cause after another, and again when the causes, the DaemonSet or the file change. */
export function useRemedies(source: GapSource, { daemonSet }: DiagramView, grouping: Grouping | undefined): Offer[] {
  const text = useLab(({ analysis }) => analysis?.text);
  const isPast = useLab(({ clock }) => clock?.scrubbedTo !== undefined);
  const causes = grouping && !isPast ? lastingCauses(grouping) : [];
  const question = JSON.stringify([daemonSet?.key, causes, daemonSet?.revision, daemonSet?.strategy, text]);
  const [known, setKnown] = useState<{ question: string; answers: Omit<Offer, 'cause'>[] }>();

  useEffect(() => {
    const [key, asked] = JSON.parse(question) as [string, Cause[]];
    let wanted = true;
    async function ask(): Promise<void> {
      let answers: Omit<Offer, 'cause'>[] = [];
      for (const { nodes } of asked) {
        const answer = await lab.remedies(source, key, nodes).then(
          (remedies) => ({ remedies }),
          (error: unknown) => ({ remedies: [], failure: messageOf(error) }),
        );
        if (!wanted) return;
        answers = [...answers, answer];
        setKnown({ question, answers });
      }
    }
    const timer = setTimeout(() => void ask(), REST_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [source, question]);

  return causes.map((cause, index) => ({ cause, ...(known?.question === question && known.answers[index]) }));
}
