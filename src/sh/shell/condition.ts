import { loadTextTools } from '../tools/load';
import { compareIntegers, testBinary, testUnary, type TestContext } from '../text/test';
import { evaluateArithmetic } from './arithmetic';
import type { Condition } from '../syntax/ast';
import { ShellError } from './control';
import { expandPattern, expandText } from './expand';
import { Pattern } from './pattern';
import type { Shell } from './shell';
import { toElements } from './variables';

export function testContext(shell: Shell): TestContext {
  return {
    fs: shell.task.fs,
    cwd: shell.cwd,
    flavor: shell.dialect,
    isTerminal: (fd) => shell.descriptors.get(fd)?.isTerminal ?? false,
    isSet: (name) => shell.lookUp(name) !== undefined,
  };
}

const escapeRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

async function matches(shell: Shell, text: string, regex: string): Promise<boolean> {
  shell.charge(text.length + 5000);
  const { matchRegex } = await loadTextTools();
  const groups = await matchRegex(text, regex);
  if (!groups) throw new ShellError(`${regex}: invalid regular expression`);
  shell.variables.replace('BASH_REMATCH', { value: toElements(groups) });
  return groups.length > 0;
}

/** Evaluates the inside of `[[ ]]`. */
export async function evaluateCondition(shell: Shell, condition: Condition): Promise<boolean> {
  switch (condition.type) {
    case 'And':
      for (const operand of condition.operands) if (!(await evaluateCondition(shell, operand))) return false;
      return true;
    case 'Or':
      for (const operand of condition.operands) if (await evaluateCondition(shell, operand)) return true;
      return false;
    case 'Not':
      return !(await evaluateCondition(shell, condition.operand));
    case 'Unary':
      return testUnary(testContext(shell), condition.operator, await expandText(shell, condition.operand));
  }
  const { operator } = condition;
  const left = await expandText(shell, condition.left);
  if (operator === '=~') return matches(shell, left, await expandText(shell, condition.right, escapeRegex));
  if (operator.endsWith('='))
    return new Pattern(await expandPattern(shell, condition.right)).matches(left) !== (operator === '!=');
  const right = await expandText(shell, condition.right);
  const compare = compareIntegers.get(operator);
  if (compare) return compare(evaluateArithmetic(shell, left), evaluateArithmetic(shell, right));
  return testBinary(testContext(shell), left, operator, right);
}
