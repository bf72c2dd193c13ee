export interface StructDescription {
  description: string;
  fields: Record<string, string>;
}

/** The API reference, by struct name as in `STRUCTS`. It is large, so it loads on first use. */
export async function loadDescriptions(): Promise<Readonly<Record<string, StructDescription>>> {
  return (await import('./generated/descriptions.json')).default;
}
