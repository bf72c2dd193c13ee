import { z } from 'zod/mini';
import { anyNumberSchema } from '../../base/schemas';

const common = { mode: anyNumberSchema, modified: anyNumberSchema };

export const fileEntrySchema = z.discriminatedUnion('type', [
  z.object({ ...common, type: z.literal('file'), text: z.string() }),
  z.object({ ...common, type: z.literal('directory') }),
  z.object({ ...common, type: z.literal('link'), target: z.string() }),
]);

export type FileEntry = z.infer<typeof fileEntrySchema>;
