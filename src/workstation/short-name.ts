// `k` is a program and not an alias, so that `watch`, `xargs` and scripts find it, and a learner's own alias comes first.

const SHORT_NAME = /(?<=^|[\s;&|(`'"])k(?=[ \t])/g;

/** The text with `kubectl` for each word `k` that could start a command. It is for matching, never for running. */
export const spellOutKubectl = (text: string): string => text.replace(SHORT_NAME, 'kubectl');

/** The ways to read a command. A lesson's pattern may match any of them. */
export const spellingsOf = (command: string): string[] => [command, spellOutKubectl(command)];
