import { strFromU8, strToU8 } from 'fflate';

const through = (bytes: BlobPart, stream: GenericTransformStream): ReadableStream<Uint8Array<ArrayBuffer>> =>
  new Blob([bytes]).stream().pipeThrough(stream);

/** Gzip, whose checksum shows up damage, as base64. */
export async function pack(text: string): Promise<string> {
  const bytes = await new Response(through(text, new CompressionStream('gzip'))).arrayBuffer();
  return btoa(strFromU8(new Uint8Array(bytes), true));
}

/** Throws a RangeError as soon as the text grows past `limit` bytes. */
export async function unpack(packed: string, limit: number): Promise<string> {
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > limit) controller.error(new RangeError('over the limit'));
      else controller.enqueue(chunk);
    },
  });
  const bytes = strToU8(atob(packed), true) as Uint8Array<ArrayBuffer>;
  const reader = through(bytes, new DecompressionStream('gzip')).pipeThrough(bounded).getReader();
  const chunks: BlobPart[] = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) chunks.push(next.value as BlobPart);
  return new Blob(chunks).text();
}
