// Frozen with link format 1.

import { type Choices, mix } from './choices';

/** How a value follows from what came before: by its `rank` among the latest, or as a step from one of two. */
interface Rule {
  from: 'rank' | 'here' | 'latest';
  by: number;
}

/** What was last seen at one place in the structure. */
interface Place {
  value: number;
  rule: Rule;
  /** Which guess was right on the last three visits, two bits each. */
  record: number;
}

const REMEMBERED = 400;
const [MISSED, SAME, BY_RULE] = [0, 1, 2];
const CONTEXT = { guess: 100, known: 101, rank: 102, from: 103, step: 104 };

/** Guesses times, versions and identifiers. They tend to repeat, or to move as they last did at the same place. */
export class Values {
  constructor(
    private readonly places = new Map<number, Place>(),
    /** By kind, the latest first. */
    private readonly latest: number[][] = [],
  ) {}

  fork(): Values {
    return new Values(
      new Map(this.places),
      this.latest.map((values) => [...values]),
    );
  }

  /** `contexts` name the place, from the most exact. */
  code(choices: Choices, kind: number, contexts: number[], given: number): number {
    const latest = (this.latest[kind] ??= [0]);
    const keys = contexts.map((context) => mix(context, kind));
    const depth = keys.findIndex((key) => this.places.has(key));
    const place = this.places.get(keys[depth] ?? 0) ?? { value: 0, rule: { from: 'rank', by: 0 }, record: 0 };
    const follow = ({ from, by }: Rule): number =>
      from === 'rank' ? (latest[by] ?? 0) : by + (from === 'here' ? place.value : latest[0]!);
    const within = (context: number): number => mix(context, kind);

    const guesses = [place.value, follow(place.rule)];
    const agree = guesses[0] === guesses[1];
    const situation = mix(mix(within(CONTEXT.guess), place.record), depth * 2 + Number(agree));
    const order = agree ? [SAME] : (place.record & 3) === BY_RULE ? [BY_RULE, SAME] : [SAME, BY_RULE];
    const right = order.find((guess) => choices.flag(mix(situation, guess), guesses[guess - 1] === given)) ?? MISSED;

    let { rule } = place;
    if (right === MISSED) {
      const rank = latest.indexOf(given);
      if (choices.flag(mix(within(CONTEXT.known), Number(rule.from === 'rank')), rank >= 0))
        rule = { from: 'rank', by: choices.natural(within(CONTEXT.rank), rank) };
      else {
        const [here, last] = [given - place.value, given - latest[0]!];
        const nearer = choices.flag(within(CONTEXT.from), Math.abs(here) < Math.abs(last));
        rule = { from: nearer ? 'here' : 'latest', by: choices.integer(within(CONTEXT.step), nearer ? here : last) };
      }
    }
    const value = right === SAME ? place.value : follow(rule);

    const record = ((place.record << 2) | (agree && right === SAME ? place.record & 3 || SAME : right)) & 63;
    for (const key of keys) this.places.set(key, { value, rule, record });
    const rank = latest.indexOf(value);
    latest.splice(rank < 0 ? REMEMBERED : rank, 1);
    latest.unshift(value);
    return value;
  }
}
