import { describe, expect, it } from 'vitest';
import { LIMITS } from '../base/limits';
import { mergeProgress } from '../protocol/progress';
import { openSession } from '../session/opening';
import { encodeSave } from '../session/save';
import { runToEnd, skipWait, verdictOf } from '../session/testing';
import { createDrill } from './drill';
import { parseDrillId } from './id';
import { drawIncident, fixOf } from './incident';
import { paragraph } from './prose';

async function begin(name: string, saved?: string) {
  const id = parseDrillId(name)!;
  const { baseline, faults } = drawIncident(id);
  const session = await openSession({ lesson: createDrill(id), saved });
  session.judge();
  async function run(...commands: string[]) {
    for (const command of commands) await runToEnd(session, command);
    await skipWait(session);
    return (await verdictOf(session))!.check!;
  }
  function askForHints(count: number) {
    for (let asked = 0; asked < count; asked++) session.course.showHint(session.scene());
    return session.judge()!.hints ?? [];
  }
  const fixes = faults.flatMap((fault) => fixOf(fault, baseline));
  const reopened = async () => begin(name, await encodeSave(session.toSave()));
  return { session, baseline, faults, fixes, run, askForHints, reopened };
}

describe('breaking something else', () => {
  it('is refused after a drain, until the node is uncordoned', async () => {
    const { run } = await begin('drill-1-24');
    expect((await run('kubectl drain devops-cluster-worker2 --ignore-daemonsets')).message).toContain('cordoned');
    expect((await run('kubectl uncordon devops-cluster-worker2')).status).toBe('passed');
  });

  it('is refused before it shows', async () => {
    const { run, fixes, baseline } = await begin('drill-1-12');
    const check = await run(`${fixes.join('; ')}; docker exec ${baseline.controlPlane} systemctl stop kubelet`);
    expect(check).toMatchObject({ status: 'wrong', message: expect.stringContaining('etcd') });
  });

  it('is not what deleting a Pod that comes back does', async () => {
    const { run, session } = await begin('drill-1-12');
    await runToEnd(session, 'kubectl delete pods -n kube-system -l app=kindnet --wait=false');
    expect((await verdictOf(session))!.check!.message).toBe('The incident is still open.');
    expect((await run()).status).toBe('open');
  });
});

describe('a refusal', () => {
  it('offers Undo only while Undo reaches back to before the harm', async () => {
    const { run, session, reopened } = await begin('drill-1-12');
    expect((await run('kubectl delete deployment coredns -n kube-system')).message).toMatch(/coredns.* Undo that\.$/);
    const tooFar = { status: 'wrong', message: expect.stringMatching(/coredns.* Restart drill can\.$/) };
    expect(await (await reopened()).run()).toEqual(tooFar);

    await run(...Array.from({ length: LIMITS.savedUndoSteps }, () => 'kubectl get nodes'));
    session.undoStack.restore(session.undoStack.recent(LIMITS.savedUndoSteps));
    expect(await run('true')).toEqual(tooFar);
  });
});

describe('Restart drill after a pass', () => {
  it('opens the task again, also after a reload, and the step stays passed', async () => {
    const { run, session, fixes, askForHints, reopened } = await begin('drill-1-12');
    askForHints(3);
    expect((await run(...fixes)).status).toBe('passed');
    const passed = session.course.progress;

    await session.prepare();
    expect((await run()).status).toBe('open');
    expect(askForHints(0)).toEqual([]);
    expect(session.course.concealed).toBe(true);
    const { progress } = session.course;
    for (const merged of [mergeProgress(passed, progress), mergeProgress(progress, passed)])
      expect([merged.incident.passed, merged.incident.taskPassed]).toEqual([true, undefined]);

    const again = await reopened();
    expect((await again.run()).status).toBe('open');
    again.session.course.showSolution();
    expect((await again.run(...fixes)).status).toBe('passed');
    expect(again.session.course.progress.incident.solutionShown).toBeUndefined();
  });
});

describe('hints', () => {
  it.each(['drill-2-88372', 'drill-3-26530', 'drill-3-48213', 'drill-2-7', 'drill-3-40', 'drill-3-44'])(
    'lead from one fault that can be seen to the next, in %s',
    async (name) => {
      const { run, session, baseline, faults, askForHints } = await begin(name);
      const left = new Set(faults);
      while (left.size > 0) {
        const hints = askForHints(left.size === faults.length ? 3 : 2);
        const fault = faults.find(({ evidence }) =>
          evidence.every(({ run }) => JSON.stringify(hints[2]).includes(JSON.stringify(run).slice(1, -1))),
        )!;
        expect(hints[1]).toEqual([paragraph(fault.sign.nudge)]);
        expect(left.delete(fault)).toBe(true);
        for (const { run, shows } of fault.evidence) expect((await runToEnd(session, run)).stdout).toContain(shows);

        await run(...fixOf(fault, baseline), 'sleep 130');
        // The next fault is not given away unasked.
        expect(askForHints(0)).toHaveLength(left.size > 0 ? 1 : 0);
      }
    },
  );
});
