/** Gives what `compute` last gave, for as long as the inputs stay the same. */
export function memo<T>(): (inputs: unknown[], compute: () => T) => T {
  let last: { inputs: unknown[]; value: T } | undefined;
  return (inputs, compute) => {
    if (!last?.inputs.every((input, index) => input === inputs[index])) last = { inputs, value: compute() };
    return last.value;
  };
}
