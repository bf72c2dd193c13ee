import fc from 'fast-check';
import { Lexer } from 'marked';
import { expect, it } from 'vitest';
import { STAND_INS } from './groups';
import { asMarkdown } from './markdown';

const nodesOf = (node) => [node, ...(node.items ?? node.tokens ?? []).flatMap(nodesOf)];
const parse = (text) => new Lexer({ gfm: true }).lex(text).flatMap(nodesOf);
const PIECES = [
  ...'`*_[]()<>|~#@!$\\&:-+.=" \n\r\ta1'.split(''),
  '```',
  '<img src=x>',
  'www.a.io',
  'https://a.io',
  '1. ',
  '&lt;',
];

it('keeps any text as text', () => {
  const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => `${pieces.join('')}z`);
  fc.assert(
    fc.property(texts, (text) => {
      const remedy = { title: text, effect: text, patch: text, nodes: [] };
      const sections = [{ heading: text, items: [text] }];
      const nodes = parse(
        asMarkdown({
          title: text,
          summary: `No: ${text}`,
          refusal: text,
          sections,
          changes: [{ heading: text, remedy }],
        }),
      );
      const structure = nodes.map(({ type }) => type).filter((type) => !/^(text|codespan|escape|space)$/.test(type));
      expect(structure.join(' ')).toBe(
        'heading paragraph code heading list list_item heading paragraph code paragraph em',
      );
      const leaves = (within) => within.filter((node) => !node.tokens);
      // GitHub links these in plain text too.
      for (const node of leaves(nodes)) if (node.type === 'text') expect(node.text).not.toMatch(/[@#$]|:\w+:/);
      const item = leaves(nodesOf(nodes.find(({ type }) => type === 'list_item'))).map((node) => node.text);
      expect(item.join('').replace(/[\s`]/g, '')).toBe(text.replace(/[\s`]/g, ''));
    }),
    { seed: 14, numRuns: 400 },
  );
});

it('reads plainly, and says once that images are stand-ins', () => {
  const sections = [
    { heading: 'By pool', items: ['gpu 0 of 6, taint `dedicated` is not tolerated'] },
    { heading: 'What the lab cannot know', items: [STAND_INS] },
  ];
  expect(asMarkdown({ title: 'DaemonSet a/b', summary: 'Ready on 3 of 9 nodes.', sections, changes: [] })).toBe(
    `### DaemonSet \`a/b\`

Ready on 3 of 9 nodes.

#### By pool

- gpu 0 of 6, taint \`dedicated\` is not tolerated

_Simulated by DaemonSet Lab. ${STAND_INS}_
`,
  );
});
