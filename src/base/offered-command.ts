// A Lab note may end in a command, which the terminal offers to run. It is part of the text, so that saves keep it.

const PROMPT = '\n$ ';

export function withOffer(note: string, command: string): string {
  return note + PROMPT + command;
}

export function splitOffer(text: string): { note: string; command?: string } {
  const at = text.search(/\n\$ (kubectl|docker) /);
  return at < 0 ? { note: text } : { note: text.slice(0, at), command: text.slice(at + PROMPT.length) };
}
