import { strFromU8, strToU8 } from 'fflate';

/** A piece is decompressed whole before the limit is checked, and can grow a thousandfold. */
const PIECE_BYTES = 16_384;

/** Feeds the stream directly. A Blob would take the bytes to the browser's main process and back. */
const through = (bytes: Uint8Array, stream: GenericTransformStream): ReadableStream<Uint8Array<ArrayBuffer>> =>
  new ReadableStream({
    start(controller) {
      for (let at = 0; at < bytes.length; at += PIECE_BYTES) controller.enqueue(bytes.subarray(at, at + PIECE_BYTES));
      controller.close();
    },
  }).pipeThrough(stream);

/** Gzip, whose checksum shows up damage, as base64. Throws a RangeError if the text has more than `limit` bytes. */
export async function pack(text: string, limit = Infinity): Promise<string> {
  const plain = strToU8(text);
  if (plain.length > limit) throw new RangeError('over the limit');
  const bytes = await new Response(through(plain, new CompressionStream('gzip'))).arrayBuffer();
  return btoa(strFromU8(new Uint8Array(bytes), true));
}

/** Throws a RangeError as soon as the text grows past `limit` bytes. */
export async function unpack(packed: string, limit = Infinity): Promise<string> {
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > limit) controller.error(new RangeError('over the limit'));
      else controller.enqueue(chunk);
    },
  });
  const bytes = strToU8(atob(packed), true);
  const reader = through(bytes, new DecompressionStream('gzip')).pipeThrough(bounded).getReader();
  const decoder = new TextDecoder();
  let text = '';
  for (let next = await reader.read(); !next.done; next = await reader.read())
    text += decoder.decode(next.value, { stream: true });
  return text;
}
