import type { CommandResult } from '../../src/protocol/messages';

/** How an error of the lab's own shows, whether or not a command caught it. */
const FAULT =
  /could not run this command|(Type|Range|Reference)Error|Cannot read properties|is not (a function|iterable)|Invalid (array|string) length|\[native code\]|\[object Object\]/;

export function expectNoFault(results: CommandResult[]): void {
  for (const { stdout, stderr } of results)
    for (const line of `${stderr}\n${stdout}`.split('\n')) if (FAULT.test(line)) throw new Error(line);
}
