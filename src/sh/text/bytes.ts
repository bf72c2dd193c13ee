const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);

/** The text with one character for each of its UTF-8 bytes. */
export function toBytes(text: string): string {
  return isAscii(text)
    ? text
    : Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join('');
}

export function fromBytes(bytes: string): string {
  return isAscii(bytes) ? bytes : new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}
