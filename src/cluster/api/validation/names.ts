/** The rules for names, keys and values. Each gives the server's complaints, or none. */
export type NameRule = (text: string) => string[];

const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const QUALIFIED = '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]';
const ALPHANUMERIC_ENDS = 'and must start and end with an alphanumeric character';

export function byteLength(text: string): number {
  return /^[\0-\x7f]*$/.test(text) ? text.length : new TextEncoder().encode(text).length;
}

function rule(pattern: string, maxLength: number, message: string, ...examples: string[]): NameRule {
  const regex = new RegExp(`^(?:${pattern})$`);
  const shown = examples.map((example) => `'${example}', `).join(' or ');
  const complaint = `${message} (e.g. ${shown}regex used for validation is '${pattern}')`;
  return (text) => [
    ...(byteLength(text) > maxLength ? [`must be no more than ${maxLength} characters`] : []),
    ...(regex.test(text) ? [] : [complaint]),
  ];
}

export const dnsSubdomain = rule(
  `${LABEL}(\\.${LABEL})*`,
  253,
  `a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', ${ALPHANUMERIC_ENDS}`,
  'example.com',
);

const label = rule(
  LABEL,
  63,
  `a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', ${ALPHANUMERIC_ENDS}`,
  'my-name',
  '123-abc',
);

export const dnsLabel: NameRule = (text) =>
  text.includes('.') && dnsSubdomain(text).length === 0 ? label(text).with(-1, 'must not contain dots') : label(text);

export const dns1035Label = rule(
  '[a-z]([-a-z0-9]*[a-z0-9])?',
  63,
  "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character",
  'my-name',
  'abc-123',
);

export const labelValue = rule(
  `(${QUALIFIED})?`,
  63,
  `a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', ${ALPHANUMERIC_ENDS}`,
  'MyValue',
  'my_value',
  '12345',
);

const namePart = rule(
  QUALIFIED,
  63,
  `must consist of alphanumeric characters, '-', '_' or '.', ${ALPHANUMERIC_ENDS}`,
  'MyName',
  'my.name',
  '123-abc',
);

export const qualifiedName: NameRule = (text) => {
  const [name = '', prefix, ...extra] = text.split('/').reverse();
  if (extra.length > 0)
    return [
      `a qualified name ${namePart('/')[0]} with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')`,
    ];
  const prefixProblems = prefix === undefined ? [] : prefix ? dnsSubdomain(prefix) : ['must be non-empty'];
  return [
    ...prefixProblems.map((problem) => `prefix part ${problem}`),
    ...[...(name ? [] : ['must be non-empty']), ...namePart(name)].map((problem) => `name part ${problem}`),
  ];
};

const keyCharacters = rule(
  '[-._a-zA-Z0-9]+',
  253,
  "a valid config key must consist of alphanumeric characters, '-', '_' or '.'",
  'key.name',
  'KEY_NAME',
  'key-name',
);

export const configKey: NameRule = (text) => {
  if (text === '.' || text === '..') return [`must not be '${text}'`];
  return [...keyCharacters(text), ...(text.startsWith('..') ? ["must not start with '..'"] : [])];
};

export const headerName = rule(
  '[-A-Za-z0-9]+',
  Infinity,
  "a valid HTTP header must consist of alphanumeric characters or '-'",
  'X-Header-Name',
);

export const percent = rule(
  '[0-9]+%',
  Infinity,
  "a valid percent string must be a numeric string followed by an ending '%'",
  '1%',
  '93%',
);

export const pathSegment: NameRule = (text) =>
  text === '.' || text === '..'
    ? [`may not be '${text}'`]
    : ['/', '%'].filter((character) => text.includes(character)).map((character) => `may not contain '${character}'`);

export const envName: NameRule = (text) =>
  /^[ -<>-~]*$/.test(text)
    ? []
    : ["a valid environment variable name must consist only of printable ASCII characters other than '='"];

export const portName: NameRule = (text) =>
  [
    text.length > 15 && 'must be no more than 15 characters',
    !/^[-a-z0-9]+$/.test(text) && 'must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)',
    !/[a-z]/.test(text) && 'must contain at least one letter (a-z)',
    text.includes('--') && 'must not contain consecutive hyphens',
    /^-|-$/.test(text) && 'must not begin or end with a hyphen',
  ].filter((problem) => problem !== false);

export const ipAddress: NameRule = (text) =>
  /^((25[0-5]|2[0-4]\d|[01]?\d?\d)(\.(?!$)|$)){4}$/.test(text) || /^[\da-f]{0,4}(:[\da-f.]*){2,7}$/i.test(text)
    ? []
    : ['must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)'];
