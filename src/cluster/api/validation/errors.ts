import { quote } from '../../go-format';
import type { StatusCause } from '../types';
import type { NameRule } from './names';

function show(value: unknown): string {
  return typeof value === 'string' ? quote(value) : JSON.stringify(value ?? null);
}

/** A place in an object, and the list that faults found there are added to. */
export class Path {
  constructor(
    readonly causes: StatusCause[] = [],
    readonly text = '',
  ) {}

  child(name: string): Path {
    return new Path(this.causes, this.text ? `${this.text}.${name}` : name);
  }

  at(index: number | string): Path {
    return new Path(this.causes, `${this.text}[${index}]`);
  }

  each<T>(items: readonly T[] | null | undefined, check: (item: T, path: Path, index: number) => void): void {
    items?.forEach((item, i) => check(item, this.at(i), i));
  }

  required(detail?: string): void {
    this.add('FieldValueRequired', 'Required value', detail);
  }

  invalid(value: unknown, detail: string): void {
    this.add('FieldValueInvalid', `Invalid value: ${show(value)}`, detail);
  }

  forbidden(detail: string): void {
    this.add('FieldValueForbidden', 'Forbidden', detail);
  }

  duplicate(value: unknown, detail?: string): void {
    this.add('FieldValueDuplicate', `Duplicate value: ${show(value)}`, detail);
  }

  notFound(value: unknown): void {
    this.add('FieldValueNotFound', `Not found: ${show(value)}`);
  }

  tooLong(bytes: number): void {
    this.add('FieldValueTooLong', 'Too long', `may not be more than ${bytes} bytes`);
  }

  unsupported(value: unknown, supported: readonly string[]): void {
    this.add(
      'FieldValueNotSupported',
      `Unsupported value: ${show(value)}`,
      `supported values: ${supported.map(quote).join(', ')}`,
    );
  }

  /** Checks a value, if it is set. */
  oneOf(value: string | undefined, supported: readonly string[]): void {
    if (value !== undefined && !supported.includes(value)) this.unsupported(value, supported);
  }

  follows(value: string | undefined, rule: NameRule): void {
    if (value !== undefined) for (const problem of rule(value)) this.invalid(value, problem);
  }

  /** Checks a value that must be set. */
  named(value: string | undefined, rule: NameRule): void {
    if (value) this.follows(value, rule);
    else this.required();
  }

  nonNegative(value: number | undefined): void {
    if (value !== undefined && value < 0) this.invalid(value, 'must be greater than or equal to 0');
  }

  between(value: number | undefined, low: number, high: number): void {
    if (value !== undefined && (value < low || value > high))
      this.invalid(value, `must be between ${low} and ${high}, inclusive`);
  }

  /** Notes a value in `seen`, and refuses one that was there. */
  unique(value: string, seen: Set<string>): void {
    if (seen.has(value)) this.duplicate(value);
    seen.add(value);
  }

  private add(reason: string, summary: string, detail?: string): void {
    this.causes.push({ field: this.text, message: detail ? `${summary}: ${detail}` : summary, reason });
  }
}
