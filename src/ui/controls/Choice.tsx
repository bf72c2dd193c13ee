import type { ReactNode } from 'react';

interface ChoiceProps<V> {
  label: string;
  value: V;
  options: [value: NoInfer<V>, text: string][];
  onChange(value: NoInfer<V>): void;
}

export function Choice<V extends string>({ label, value, options, onChange }: ChoiceProps<V>): ReactNode {
  return (
    <label className="field">
      {label}
      <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value as V)}>
        {options.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export const labelsOf = <K extends string>(table: Record<K, { label: string }>): [K, string][] =>
  (Object.keys(table) as K[]).map((key) => [key, table[key].label]);
