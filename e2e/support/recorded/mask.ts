type Mask = [RegExp, string];

/** Kubernetes draws the end of a generated name from these. */
export const RANDOM_SUFFIX = /-[bcdfghj-np-tv-xz24-9]{5}(?![a-z\d])/g;
export const TEMPLATE_HASH = /\b[4-9bcdf]{7,10}\b/g;
export const AGE = String.raw`(?:\d+[dhms]){1,2}`;

const DRAWN_AT_RANDOM: Mask[] = [
  [/\b[\da-f]{8}-(?:[\da-f]{4}-){3}[\da-f]{12}\b/g, '<uid>'],
  [/\b[\da-f]{32,}\b/g, '<digest>'],
  [TEMPLATE_HASH, '<hash>'],
  [RANDOM_SUFFIX, '-<random>'],
  [/(?<=resourceVersion"?: ?")\d+/gi, '<version>'],
  [/(?<=\b10\.244\.\d+\.)\d+\b(?!\/)/g, '<host>'],
  [/\b10\.96\.(?!0\.10?\b)\d+\.\d+\b/g, '<service>'],
  [/(?<=\/tmp\/(?:LIVE|MERGED|kubectl-edit)-)\d+/g, '<random>'],
];

const CLOCKS: Mask[] = [
  [/^[EIW]\d{4} \S+ +\d+ \S+\] /gm, '<log> '],
  [/\d{4}(?:-\d\d){2}[ T][\d:]{8}[.\d]*(?:Z| \+0000 UTC)?/g, '<time>'],
  [/\w{3}, \d\d \w{3} \d{4} [\d:]{8} \S{5}|\w{3} \w{3} +\d+ [\d:]{8} UTC \d{4}/g, '<time>'],
  [/\b\d\d(?::\d\d){2}\b/g, '<time>'],
  [/ in \S+ \(\S+ including waiting\)\. Image size: \d+ bytes\./g, ' in <time>'],
  [/ \(x\d+ over \w+\)/g, ''],
  // Not 100m of CPU, nor a period that the manifest sets.
  [new RegExp(String.raw`(?<=^| {2}|\()(?<!(?:cpu|Period): +)${AGE}(?=$| {2}| ago\))`, 'gm'), '<age>'],
];

/** States that a Pod or a rollout passes through, where the instant of looking decides which one is seen. */
const PHASES: Mask[] = [
  [/\b(?:CrashLoopBackOff|Completed|Error|RunContainerError|StartError) +[1-9]\d*(?: \(<age> ago\))?/g, '<crashing>'],
  [/(?<!Error: )\bErrImagePull\b/g, 'ImagePullBackOff'],
  [/image can't be pulled/g, 'trying and failing to pull image'],
  [/^Waiting for .*(?:to be observed|: 0 out of \d+ new).*\n/gm, ''],
  [/^(Waiting for .*\n)\1+/gm, '$1'],
];

const THE_MACHINE: Mask[] = [
  [/^ +hugepages-.*\n/gm, ''],
  [/(?<=OCI runtime .*): unknown$/gm, ''],
  [/(?<=\(bookworm\) +)\S+(?= +containerd:)|(?<=kernel ?version"?: +)\S.*/gi, '<kernel>'],
  [/containerd:\/\/\d+\.\S*/g, '<runtime>'],
  [/(?<=cpu=")[^"]*|(?<=ephemeral-storage"?: +)\S+/g, '<hardware>'],
  [/(?<=^bash:) line \d+:/gm, ''],
];

const PADDING: Mask[] = [
  [/[ \t]+$/gm, ''],
  [/(?<=\S) {2,}/g, ' '],
];

const MASKS = [...DRAWN_AT_RANDOM, ...CLOCKS, ...PHASES, ...THE_MACHINE, ...PADDING];

/** Whether the order of a command's lines follows from generated names, or from a race between Pods. */
function hasChanceOrder(command: string): boolean {
  const aboutPods =
    /\b(?:all|controllerrevisions?|describe no(?:des?)?|drain|ev|events?|logs|po|pods?|replicasets?|rs)\b/;
  const ordered = /\b(?:explain|sort-by)\b|\blogs (?!.*-l )|\bpod "?\$\w+.* -o ?(?:json|yaml)\b/;
  return aboutPods.test(command) && !ordered.test(command);
}

/** A command's output as lines, less whatever differs between two runs on real clusters. */
export function maskedLines(command: string, output: string): string[] {
  let text = output;
  for (const [pattern, mask] of MASKS) text = text.replace(pattern, mask);
  if (command.split('\n').includes('# on any node'))
    text = text.replace(/devops-cluster-[\w-]+|10\.244\.\d+|172\.18\.0\.\d+/g, '<node>');
  let lines = text === '' ? [] : text.replace(/\n$/, '').split('\n');
  if (/\bdrain\b|\.items\[\*\]\./.test(command)) lines = lines.map((line) => line.split(/,? /).sort().join(' '));
  return hasChanceOrder(command) ? lines.sort() : lines;
}
