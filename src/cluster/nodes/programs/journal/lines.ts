// The shapes of the lines that systemd, the kubelet and containerd write.

export type Unit = 'kubelet' | 'containerd';

export type Line =
  /** `level` is the verbosity from which the kubelet writes it. */
  | { from: 'kubelet'; severity: 'I' | 'E'; level: number; source: string; text: string }
  | { from: 'containerd'; text: string }
  /** `priority` is syslog's, and `help` is what `journalctl -x` adds. */
  | { from: 'systemd'; unit: Unit; priority: number; text: string; help: [subject: string, ...body: string[]] };

type Fields = Record<string, string | number | object>;

export const quote = (text: string): string => JSON.stringify(text);

function klogValue(value: Fields[string]): string {
  if (typeof value !== 'string' || !value.includes('\n')) return JSON.stringify(value);
  return `<\n${value.replace(/\n$/, '').replace(/^/gm, '\t')}\n >`;
}

const structured = (message: string, fields: Fields): string =>
  [quote(message), ...Object.entries(fields).map(([key, value]) => `${key}=${klogValue(value)}`)].join(' ');

export function info(level: number, source: string, message: string, fields: Fields = {}): Line {
  return { from: 'kubelet', severity: 'I', level, source, text: structured(message, fields) };
}

/** Without `fields`, it is one of klog's older, unstructured lines. */
export function error(source: string, message: string, fields?: Fields): Line {
  return { from: 'kubelet', severity: 'E', level: 0, source, text: fields ? structured(message, fields) : message };
}

export function containerd(message: string, failure?: string): Line {
  const text = `level=${failure ? 'error' : 'info'} msg=${quote(message)}${failure ? ` error=${quote(failure)}` : ''}`;
  return { from: 'containerd', text };
}
