/** A line in the format of kubectl's logger. */
export function logLine(level: 'W' | 'E', at: number, origin: string, text: string): string {
  const time = new Date(at).toISOString();
  return `${level}${time.slice(5, 7)}${time.slice(8, 10)} ${time.slice(11, 23)}000    1000 ${origin}] ${text}\n`;
}
