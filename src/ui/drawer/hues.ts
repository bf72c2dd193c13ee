const HUES = ['blue', 'amber', 'violet', 'green', 'red', 'grey'];

/** The class that colours one of several things that have no colour of their own, such as revisions or series. */
export function hueOf(index: number): string {
  return `hue-${HUES[index % HUES.length]}`;
}
