import type { Block } from '../../protocol/lesson';
import type { StepProgress } from '../../protocol/progress';
import { answersTo, flatten } from '../../protocol/steps';

/** The blocks up to and including the first prediction that has no answer, however deep it is. */
export function visibleBlocks(blocks: Block[], progress: StepProgress): Block[] {
  const asks = (within: Block[]): boolean =>
    flatten(within).some(
      (block) =>
        block.type === 'question' && block.question.kind === 'predict' && !answersTo(block.question, progress).length,
    );

  const index = blocks.findIndex((block) => asks([block]));
  let last = blocks[index];
  if (!last) return blocks;
  if (last.type === 'callout') last = { ...last, children: visibleBlocks(last.children, progress) };
  if (last.type === 'list') {
    const items = last.items.slice(0, last.items.findIndex(asks) + 1);
    last = { ...last, items: items.map((item) => visibleBlocks(item, progress)) };
  }
  return [...blocks.slice(0, index), last];
}
