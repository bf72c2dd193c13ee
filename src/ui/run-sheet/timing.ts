// How long a talk takes, estimated from what it shows.

import { type Beat, textOf } from '../../protocol/presenter';

export const PACE = { wordsAMinute: 120, secondsToVote: 30, secondsForCommand: 15, secondsForManifest: 30 };

const secondsToRead = (text: string): number => ((text.match(/\S+/g)?.length ?? 0) * 60) / PACE.wordsAMinute;

function secondsOfBeat(beat: Beat): number {
  if (beat.type === 'run') return PACE.secondsForCommand;
  if (beat.type === 'text')
    return secondsToRead(
      [...(beat.card.prose ?? []).map((block) => textOf([block])), textOf(beat.card.goal ?? [])].join(' '),
    );
  const { ask, options } = beat.question;
  if (beat.type === 'reveal')
    return secondsToRead(options.map(({ correct, why }) => (correct ? textOf(why) : '')).join(' '));
  return secondsToRead([ask, ...options.map(({ text }) => text)].map(textOf).join(' ')) + PACE.secondsToVote;
}

/** Of one step's beats, rounded to a quarter of a minute. */
export function secondsOf(beats: Beat[]): number {
  const manifest = beats.some(({ card }) => card.withFile) ? PACE.secondsForManifest : 0;
  const seconds = beats.reduce((sum, beat) => sum + secondsOfBeat(beat), manifest);
  return Math.max(1, Math.round(seconds / 15)) * 15;
}
