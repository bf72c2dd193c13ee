import { expect, test } from 'vitest';
import { passagesOf } from './severity';

const NONE = 'No resources found in agents namespace.\n';
const WARNING = 'Warning: would violate PodSecurity "restricted:latest"\n';
const NOT_FOUND = 'Error from server (NotFound): pods "a" not found\n';

test.each([
  ['an empty list', NONE, 0, ['info']],
  ['an empty list, piped to a grep that fails', NONE, 1, ['info']],
  ['progress of a command that is running', 'Connecting to localhost:9100\n', undefined, ['info']],
  ['the same after Ctrl-C', 'Connecting to localhost:9100\n', 130, ['info']],
  ['a warning', WARNING, 0, ['warning']],
  ['a warning, then an error', WARNING + NOT_FOUND, 1, ['warning', 'error']],
  ['an error early in a pipe that succeeds', NOT_FOUND + NONE, 0, ['error', 'info']],
  ['a tool’s error in a list that succeeds', 'cat: a: No such file or directory\n', 0, ['error']],
  ['an error of several lines', 'The DaemonSet "a" is invalid: \n* spec.selector: Required value\n', 0, ['error']],
  ['any other text of a command that failed', 'There are pending nodes to be drained:\n worker', 1, ['error']],
])('%s', (_, stderr, exitCode, severities) => {
  const passages = passagesOf(stderr, exitCode);
  expect(passages.map(({ severity }) => severity)).toEqual(severities);
  expect(passages.map(({ text }) => text).join('')).toBe(stderr);
});
