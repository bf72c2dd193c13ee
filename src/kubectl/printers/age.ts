/** A duration in the two or three significant figures of an AGE column. */
export function humanDuration(ms: number): string {
  const seconds = Math.trunc(ms / 1000);
  if (seconds < -1) return '<invalid>';
  if (seconds < 120) return `${Math.max(0, seconds)}s`;
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  const years = Math.floor(days / 365);
  const part = (count: number, unit: string): string => (count === 0 ? '' : `${count}${unit}`);
  if (minutes < 10) return `${minutes}m${part(seconds % 60, 's')}`;
  if (hours < 3) return `${minutes}m`;
  if (hours < 8) return `${hours}h${part(minutes % 60, 'm')}`;
  if (hours < 48) return `${hours}h`;
  if (days < 8) return `${days}d${part(hours % 24, 'h')}`;
  if (years < 2) return `${days}d`;
  return years < 8 ? `${years}y${part(days % 365, 'd')}` : `${years}y`;
}

export function age(time: string | null | undefined, now: number): string {
  return time ? humanDuration(now - Date.parse(time)) : '<unknown>';
}
