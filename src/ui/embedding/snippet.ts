import type { UrlOptions } from '../url';

export interface Embed {
  /** The lab's address, with every option. */
  address: string;
  options: UrlOptions;
  title: string;
  height: number;
}

const attribute = (name: string, value: string): string =>
  `${name}="${value.replace(/[&"<>]/g, (character) => (character === '&' ? '&amp;' : `&#${character.charCodeAt(0)};`))}"`;

export function iframeSnippet({ address, title, height }: Embed): string {
  const attributes = {
    src: address,
    title,
    width: '100%',
    height: String(height),
    style: 'border:0',
    loading: 'lazy',
    allow: 'clipboard-write; fullscreen',
  };
  return `<iframe ${Object.entries(attributes)
    .map(([name, value]) => attribute(name, value))
    .join(' ')}></iframe>`;
}

export function elementSnippet({ address, title, options: { id, ...options } }: Embed): string {
  const attributes = Object.entries({ ...options, 'storage-id': id, title }).flatMap(([name, value]) =>
    value === undefined ? [] : attribute(name, value),
  );
  const script = new URL('daemonset-lab.js', address).href;
  return `<script ${attribute('src', script)} defer></script>\n<daemonset-lab ${attributes.join(' ')}></daemonset-lab>`;
}
