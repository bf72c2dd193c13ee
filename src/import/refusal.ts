/** Why a text cannot be imported, in words for the learner. Nothing has changed when it is thrown. */
export class ImportRefusal extends Error {}

export function cutShort(where: 'start' | 'end'): ImportRefusal {
  return new ImportRefusal(
    `The ${where} of the output is missing, as happens when a terminal’s text is copied. Send it to a file with \`> cluster.yaml\`, and use that file.`,
  );
}
