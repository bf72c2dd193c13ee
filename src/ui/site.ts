// The site's title and logo are those in the page's head, where `daemonset-lab build` writes a site's own.

const icon = document.querySelector<HTMLLinkElement>('link[rel=icon]')!;

export const SITE_TITLE = document.title;
export const SITE_LOGO = { src: icon.href, isOwn: icon.hasAttribute('data-own') };

/** Names the browser's tab: these parts, the narrowest first, and then the site. */
export function setPageTitle(...parts: string[]): void {
  document.title = [...parts, SITE_TITLE].join(' · ');
}
