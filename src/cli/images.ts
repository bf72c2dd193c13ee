// From an author's image to a file of the site.

import { LIMITS } from '../base/limits';
import { readBytes, UnreadableFile } from './files';
import { hashOf, IMAGES } from './site';

export interface SiteImage {
  /** Its path in the site, which changes with its content. */
  path: string;
  content: Buffer;
}

/** A file's first bytes say what it is, since a JPEG is often saved as `.png`. */
const SIGNATURES = Object.entries({
  png: /^\x89PNG/,
  jpg: /^\xff\xd8\xff/,
  gif: /^GIF8[79]a/,
  webp: /^RIFF.{4}WEBP/s,
  avif: /^.{4}ftypavi[fs]/s,
});

const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';
const PIXELS_PER: Record<string, number> = { '': 1, px: 1, pt: 96 / 72, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, em: 16 };

/** The attributes of an SVG's outermost element, or nothing for any other file. */
function svgAttributes(text: string): Map<string, string> | undefined {
  const tag = /<(?![?!])([^\s>]+)([^>]*)>/.exec(text.replace(/<!--.*?(-->|$)/gs, ''));
  if (tag?.[1] !== 'svg') return undefined;
  const found = tag[2]!.matchAll(/\s([\w:-]+)\s*=\s*(["'])(.*?)\2/gs);
  return new Map([...found].map(([, name, , value]) => [name!, value!.trim()]));
}

function sizeOf(attributes: Map<string, string>): [width: number, height: number] {
  const [width, height] = ['width', 'height'].map((name) => {
    const [, amount, unit = ''] = /^([\d.]+)(.*)$/.exec(attributes.get(name) ?? '') ?? [];
    return Number(amount) * (PIXELS_PER[unit] ?? NaN);
  });
  const [, , across, down] = (attributes.get('viewBox') ?? '').split(/[\s,]+/).map(Number);
  if (!across || !down) return [width || 300, height || 150];
  const scale = width! / across || height! / down || 1;
  return [width || across * scale, height || down * scale];
}

/**
 * An SVG that is opened by its address is a page of the site, and its scripts would run. As an image inside another
 * SVG, it can run none and fetch nothing, however it is opened.
 */
function enclose(svg: Buffer, attributes: Map<string, string>): Buffer {
  if (!attributes.has('xmlns'))
    throw new UnreadableFile(`is an SVG that browsers do not draw: add xmlns="${SVG_NAMESPACE}" to its <svg>`);
  const [width, height] = sizeOf(attributes).map((length) => Number(length.toFixed(2)));
  const size = `width="${width}" height="${height}"`;
  const image = `<image ${size} href="data:image/svg+xml;base64,${svg.toString('base64')}"/>`;
  return Buffer.from(`<svg xmlns="${SVG_NAMESPACE}" ${size} viewBox="0 0 ${width} ${height}">${image}</svg>`);
}

/** Throws an `UnreadableFile` for anything but an image that every browser shows. */
export function readImage(file: string): SiteImage {
  const bytes = readBytes(file, LIMITS.imageBytes);
  const named = (content: Buffer, type: string): SiteImage => ({
    path: `${IMAGES}${hashOf(content)}.${type}`,
    content,
  });
  const [type] = SIGNATURES.find(([, signature]) => signature.test(bytes.toString('latin1', 0, 12))) ?? [];
  if (type) return named(bytes, type);
  const attributes = svgAttributes(bytes.toString());
  if (!attributes) throw new UnreadableFile('is not a PNG, JPEG, GIF, WebP, AVIF or SVG: save it as one of those');
  return named(enclose(bytes, attributes), 'svg');
}
