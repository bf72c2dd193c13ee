// node scripts/lesson-scenarios.mjs LESSON_FOLDER...
// Writes each path through a lesson as a scenario in e2e/recordings/lessons, to be recorded on a real cluster.
// The lesson is played on the engine as it is written out, which tells where to wait and for how long.
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { runnerImport } from 'vite';

const pathOf = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));
const load = async (source) => (await runnerImport(pathOf(`src/${source}.ts`))).module;
const { loadLessons } = await load('cli/lessons');
const { Player } = await load('lesson/player');
const { commandsOf } = await load('protocol/steps');

const OUTPUT = pathOf('e2e/recordings/lessons');
const RECORDED_NODES = ['control-plane', 'worker', 'worker2'].map((name) => `devops-cluster-${name}`);
const CONTROL_PLANE_TAINT = 'node-role.kubernetes.io/control-plane';
/** Seconds added to each wait, since a real cluster is less punctual. */
const MARGIN = 3;
/** After a `docker` command, whole programs have to stop or start. */
const DOCKER_MARGIN = 13;
/** After this many seconds, the rest of a path goes to a scenario of its own. */
const LONGEST = 170;
/** A scenario's last look at the DaemonSet does not sit out a whole rollout. */
const LAST_WAIT = 15;

/** Commands that the recording cluster cannot answer, and that change nothing. */
const LEFT_OUT = [
  [/\bkubectl top\b/, 'the recording cluster has no metrics server'],
  [/^docker ps\b/, "the recording cluster's nodes are not Docker containers"],
  [/:9100\b/, "the recording cluster's node-exporter is an idle stand-in"],
  [/\/var\/lib\/test\b/, "on the recording cluster's nodes, /var is not a filesystem of its own"],
  [/^sleep (\d+m|[6-9]\d|\d{3,})$/, 'it only lets time pass'],
];

/** Each path ends at a step that no other starts from. Its `lead` is the part that an earlier path has covered. */
function pathsThrough({ steps }) {
  const upTo = (step) => (step ? [...upTo(steps.find(({ id }) => id === step.start.from)), step] : []);
  const covered = new Set();
  return steps
    .filter(({ id }) => !steps.some(({ start }) => start.from === id))
    .map((end) => {
      const path = upTo(end);
      const lead = path.filter((step) => covered.has(step));
      for (const step of path) covered.add(step);
      return { lead, own: path.slice(lead.length) };
    })
    .filter(({ own }) => own.some((step) => commandsOf(step).length > 0));
}

/** Turns the recording cluster into one with the lesson's nodes. */
function layoutCommands({ nodes, preset }) {
  if (preset || nodes?.some(({ name }) => !RECORDED_NODES.includes(name)))
    throw new Error(`List the lesson's nodes, from among ${RECORDED_NODES.join(', ')}.`);
  return (nodes ? RECORDED_NODES : []).flatMap((name) => {
    const node = nodes.find((each) => each.name === name);
    if (!node) return [`docker stop ${name}`, `kubectl delete node ${name}`];
    const labels = Object.entries(node.labels ?? {}).map(([key, value]) => `${key}=${value}`);
    const taints = (node.taints ?? []).map(({ key, value, effect }) => `${key}${value ? `=${value}` : ''}:${effect}`);
    if (node.role === 'control-plane' && node.taints) taints.push(`${CONTROL_PLANE_TAINT}-`);
    return [
      ...labels.map((label) => `kubectl label node ${name} ${label}`),
      ...taints.map((taint) => `kubectl taint node ${name} ${taint}`),
    ];
  });
}

const heredocs = (files) =>
  Object.entries(files).map(([name, text]) => `cat > ${name} <<'END_OF_FILE'\n${text}END_OF_FILE`);

class Scenario {
  steps = [];
  /** The DaemonSet that the lesson is about at this point, as kubectl's arguments. */
  daemonSet = '';

  constructor(player) {
    this.player = player;
    this.began = this.now;
    this.margins = 0;
    this.reactionsSeen = this.reactions;
  }

  /** Changes when a DaemonSet's counts do, or a Pod comes or goes. */
  get reactions() {
    const { api } = this.player.scene.cluster;
    const counts = api.list('DaemonSet').map(({ status }) => status);
    return JSON.stringify([counts, api.list('Pod').map(({ metadata }) => metadata.uid)]);
  }

  get now() {
    return this.player.scene.cluster.world.now;
  }

  get seconds() {
    return Math.round((this.now - this.began) / 1000) + this.margins;
  }

  async wait(atMost = Infinity) {
    const before = this.now;
    await this.player.settle(() => this.now - before > atMost * 1000);
    const seconds = (this.now - before) / 1000;
    // What a controller does in an instant here may take a real one longer than the next command does.
    if (seconds < 0.5 && this.reactions === this.reactionsSeen) return;
    this.reactionsSeen = this.reactions;
    const margin = this.steps.findLast((step) => !step.startsWith('#')).startsWith('docker') ? DOCKER_MARGIN : MARGIN;
    const lines = [`sleep ${Math.min(Math.ceil(seconds) + margin, atMost)}`];
    const rollout = `kubectl rollout status ${this.daemonSet}`;
    if (this.daemonSet && (await this.player.run(`${rollout} --timeout=1s`, true)).exitCode === 0)
      lines.push(`${rollout} --timeout=60s >/dev/null`);
    this.margins += margin;
    this.steps.push(lines.join('\n'));
  }

  async run({ text, now }) {
    const command = text.trim();
    const [, reason] = LEFT_OUT.find(([pattern]) => pattern.test(command)) ?? [];
    if (reason) return this.remark(`Left out, since ${reason}:\n${command}`);
    if (!now) await this.wait();
    await this.player.run(command, true);
    this.steps.push(command);
  }

  remark(text) {
    this.steps.push(text.replace(/^/gm, '# '));
  }

  async arrange(files, commands) {
    for (const text of heredocs(files)) await this.run({ text, now: true });
    for (const text of commands) await this.run({ text });
  }

  follow({ follow }) {
    if (follow) this.daemonSet = follow.replace(/(.*)\/(.*)/, 'daemonset/$2 -n $1');
  }

  /** Steps that another scenario records: unseen, and with no waits between them. */
  async hurry(steps) {
    if (steps.length === 0) return;
    const script = steps.flatMap((step) => [
      ...heredocs(step.start.files),
      ...step.start.run,
      ...commandsOf(step).map(({ text }) => text),
    ]);
    steps.forEach((step) => this.follow(step));
    await this.run({ text: `{\n${script.join('\n')}\n} >/dev/null 2>&1 || true` });
  }

  async play(step, isLast) {
    this.follow(step);
    const commands = commandsOf(step);
    if (commands.length + step.start.run.length === 0) return;
    this.remark(`Step: ${step.id}`);
    await this.arrange(step.start.files, step.start.run);
    for (const command of commands) await this.run(command);
    if (!step.task || !step.follow) return;
    await this.wait(isLast ? LAST_WAIT : Infinity);
    await this.run({ text: `kubectl get ${this.daemonSet}`, now: true });
  }
}

const changesMachines = (step) =>
  [...step.start.run, ...commandsOf(step).map(({ text }) => text)].some((text) => /\blab node\b/.test(text));

async function writeScenarios(lesson, { lead, own }) {
  const name = `${lesson.id}-${own[0].id}.sh`;
  if (changesMachines(own[0])) return console.log(`${name}: left out, since it adds or removes machines`);
  const scenario = new Scenario(await Player.fresh({ ...lesson, files: {}, setup: [] }));
  scenario.remark(`The lesson "${lesson.title}", from the step ${own[0].id}. Written by scripts/lesson-scenarios.mjs.`);
  scenario.steps.push(...layoutCommands(lesson.cluster));
  await scenario.arrange(lesson.files, lesson.setup);
  await scenario.hurry(lead);

  const [done, rest] = [[...lead], [...own]];
  while (rest.length > 0 && !changesMachines(rest[0]) && (scenario.seconds < LONGEST || rest.length === 1)) {
    done.push(rest.shift());
    await scenario.play(done.at(-1), rest.length === 0);
  }
  if (rest.length > 0 && changesMachines(rest[0]))
    scenario.remark(
      `Left out from the step ${rest[0].id} on, since the recording cluster has a fixed set of machines.`,
    );
  writeFileSync(`${OUTPUT}/${name}`, `${scenario.steps.join('\n#---\n')}\n`);
  console.log(`${name}: about ${scenario.seconds} s`);
  if (rest.length > 0) await writeScenarios(lesson, { lead: done, own: rest });
}

mkdirSync(OUTPUT, { recursive: true });
for (const { lesson } of process.argv.slice(2).flatMap(loadLessons))
  for (const path of pathsThrough(lesson)) await writeScenarios(lesson, path);
