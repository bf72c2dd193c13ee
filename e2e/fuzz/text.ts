import fc from 'fast-check';

export const KEYS = ['__proto__', 'constructor', 'toString', 'hasOwnProperty'];

const TROUBLE = [
  ...KEYS,
  ...'\'"`\\${}[]()<>|&;:,.=!*?@#%+-/~^ \n\t\r'.split(''),
  ...' é 😀 \ud83d 0 -1 1e999 0x 08 1.5 99999999999999999999 NaN null ..'.split(' '),
];

const tokensOf = (text: string): string[] => text.match(/\w+|[^]/g) ?? [];

/** Valid examples with a few tokens dropped, added or replaced, and now and then a jumble of their tokens. */
export function mutated(examples: string[]): fc.Arbitrary<string> {
  const token = fc.oneof(fc.constantFrom(...TROUBLE), fc.constantFrom(...new Set(examples.flatMap(tokensOf))));
  const edit = fc.tuple(fc.noBias(fc.nat(9999)), fc.nat(2), token);
  const edited = fc.tuple(fc.constantFrom(...examples), fc.array(edit, { maxLength: 3 })).map(([example, edits]) => {
    const tokens = tokensOf(example);
    for (const [at, dropped, added] of edits) tokens.splice(at % (tokens.length + 1), dropped, added);
    return tokens.join('');
  });
  return fc.oneof({ arbitrary: edited, weight: 9 }, { arbitrary: fc.string({ unit: token }), weight: 1 });
}

/** A value of any type, for a place that expects one type. */
const oddValue: fc.Arbitrary<unknown> = fc.oneof(
  fc.constantFrom(undefined, null, true, 0, -1, 1.5, 2 ** 31 - 1, 1e300, '', '200%', [], {}, [null], [{}], ['']),
  fc.constantFrom(...TROUBLE),
  fc
    .constantFrom(...KEYS, '$patch', '$retainKeys', 'name')
    .chain((key) =>
      fc.constantFrom(null, 'delete', 1, [], { a: 'b' }).map((value) => Object.fromEntries([[key, value]])),
    ),
);

export const someDamage = fc.record({
  route: fc.array(fc.noBias(fc.nat(999)), { minLength: 2, maxLength: 10, size: 'max' }),
  value: oddValue,
});
