import type { Block, Inline, Lesson, Step, Task } from '../protocol/lesson';
import { nodesOf } from './baseline';
import { behaviourOf } from './behaviour';
import { inNamespace } from './fault';
import { guardsOf, shortcutsOf } from './guards';
import { hintsOf } from './hints';
import { type DrillId, formatDrillId, LEVELS } from './id';
import { drawIncident, fixOf, historyOf, type Incident, inRepairOrder, releaseOf } from './incident';
import { heading, inlines, lessonLink, listing, paragraph, runnable } from './prose';
import { bySeverity, reportOf } from './symptoms';

const STEP = 'incident';
const STILL_OPEN = 'The incident is still open.';

function briefing({ baseline, faults }: Incident, symptom: string, level: (typeof LEVELS)[number]): Block[] {
  const { agent, purpose, namespace, versions, file } = baseline;
  return [
    { type: 'callout', children: [paragraph(symptom)] },
    paragraph(
      `You are on call. The DaemonSet \`${agent}\`, in the namespace \`${namespace}\`, ${purpose}, and belongs on every worker. Release ${versions.current} has just been applied from \`${file}\`. It fixes a security problem, so you may not roll it back. Other people have been changing the cluster too.`,
    ),
    paragraph(
      `This drill has ${level.faults}${faults.length > 1 ? ', and one can hide another' : ''}. A repair may take a minute or two to show, because Kubernetes waits longer each time before it retries something that failed.`,
    ),
    runnable([inNamespace(baseline, 'get daemonset,pods -o wide')]),
  ];
}

function debriefOf({ baseline, faults, nextSeed }: Incident, { level }: DrillId): Block[] {
  const link = (text: string, id: DrillId): Inline => lessonLink(text, formatDrillId(id));
  const harder = LEVELS.find((each) => each.level === level + 1);
  const next = [link('Another drill', { level, seed: nextSeed })];
  if (harder) next.push(...inlines(' · '), link('A harder drill', { level: harder.level, seed: nextSeed }));
  return [
    ...bySeverity(faults).flatMap((fault) => [
      heading(`Debrief: ${fault.title}`),
      paragraph(fault.cause),
      paragraph(
        faults.length > 1
          ? 'These commands show it, while no other fault hides it:'
          : 'These commands would have shown it:',
      ),
      listing(fault.evidence.map(({ run }) => run)),
      paragraph(fault.remedy),
      listing(fixOf(fault, baseline)),
    ]),
    heading('What next'),
    paragraph('This page’s address gives the same drill to anyone who opens it.'),
    { type: 'paragraph', children: next },
  ];
}

/** With several faults, each must matter: repairing all but one is a wrong answer. */
function nearMisses({ baseline, faults }: Incident): Task['wrong'] {
  if (faults.length === 1) return faults[0]!.shortcuts ?? [];
  return faults.map((left) => {
    const repairs = inRepairOrder(faults).flatMap((fault) => (fault === left ? [] : fixOf(fault, baseline)));
    return { run: repairs.join('\n'), says: STILL_OPEN };
  });
}

function taskOf(incident: Incident, id: DrillId): Task {
  const { baseline, faults } = incident;
  const guards = guardsOf(incident);
  return {
    goal: inlines(
      `Get one ready, up-to-date \`${baseline.agent}\` Pod on each of the ${baseline.workers.length} workers, and break nothing else on the way.`,
    ),
    checks: [
      ...guards.checks,
      // Left to itself, this check would say why a node has no Pod, and so it would while it waits.
      {
        daemonSet: `${baseline.namespace}/${baseline.agent}`,
        runsOn: baseline.workers,
        waiting: false,
        else: STILL_OPEN,
      },
      ...faults.flatMap(({ cured = [] }) => cured),
      ...behaviourOf(incident),
    ],
    undoable: guards.undoable,
    ...hintsOf(incident),
    repeatable: true,
    solution: inRepairOrder(faults).flatMap((fault) => [
      paragraph(`${fault.title}. ${fault.remedy}`),
      runnable(fixOf(fault, baseline)),
    ]),
    after: debriefOf(incident, id),
    wrong: [...nearMisses(incident), ...shortcutsOf(baseline)],
    also: faults.length === 1 ? (faults[0]!.alternatives ?? []) : [],
  };
}

/** The same id always gives the same lesson. */
export function createDrill(id: DrillId): Lesson {
  const incident = drawIncident(id);
  const { baseline, faults } = incident;
  const level = LEVELS[id.level - 1]!;
  const report = reportOf(bySeverity(faults)[0]!.symptom, baseline);
  const step: Step = {
    id: STEP,
    title: `Trouble with ${baseline.agent}`,
    part: `${level.name}: ${level.faults}`,
    body: briefing(incident, report.text, level),
    start: { from: 'fresh', files: {}, run: [] },
    needs: [],
    startsWith: [report.check],
    task: taskOf(incident, id),
    follow: `${baseline.namespace}/${baseline.agent}`,
    conceal: true,
  };
  return {
    format: 1,
    id: formatDrillId(id),
    title: `Incident drill ${id.level}-${id.seed}`,
    summary: report.text,
    minutes: level.minutes,
    teaches: ['Tracing a symptom to its cause', 'Repairing a DaemonSet without harming the cluster'],
    scored: [STEP],
    cluster: { nodes: nodesOf(baseline) },
    directory: 'on-call',
    files: { [baseline.file]: releaseOf(incident) },
    setup: historyOf(incident),
    notes: [],
    steps: [step],
  };
}
