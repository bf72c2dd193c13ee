// Reports to a course platform, and says so when a report is not taken.

import { isObject } from '../../base/json';
import { ScormVisit } from '../../embed/scorm';
import type { LabResult } from '../../protocol/embed';
import { messageOf } from '../notices';
import { readJson, readText, writeText } from '../saving/storage';
import { useWarnings, warn } from '../saving/warnings';

const RETRY_MS = { first: 2000, longest: 60_000 };

/** What the tab keeps of its visit. A platform may refuse a second one after a reload. */
interface Launch {
  learner: string;
  suspendData: string;
}

export interface Report {
  result: LabResult;
  step: string;
  suspendData: string;
}

const LAUNCH_KEY = `scorm-launch ${location.pathname}`;
/** When the visit began that the next page is to go on with. */
const OPEN_VISIT_KEY = `scorm-visit ${location.pathname}`;

let goesOn = false;

const keepLaunch = (launch: Launch): void => void writeText(LAUNCH_KEY, JSON.stringify(launch), 'site tab');

function lastLaunch(): Launch | undefined {
  const found = readJson(LAUNCH_KEY, 'site tab');
  return isObject(found) ? (found as unknown as Launch) : undefined;
}

export function sayNotReported(message: string): void {
  warn('Not reported', { title: 'Your progress is not being reported', message });
}

function sayRefused(): void {
  sayNotReported(
    useWarnings.getState()['Not saved']
      ? 'The course platform has refused it, and this browser cannot save it. Keep this page open: the lab goes on trying.'
      : 'The course platform has refused it, and the lab goes on trying. Your work is safe in this browser, and is reported when you next open the lesson here.',
  );
}

/** Call it before going to another of the package's pages. A platform closes its window when a visit is finished. */
export function keepVisitOpen(): void {
  goesOn = true;
}

function beginVisit(): ScormVisit | undefined {
  const startedAt = readText(OPEN_VISIT_KEY, 'site tab');
  writeText(OPEN_VISIT_KEY, undefined, 'site tab');
  const visit = startedAt === undefined ? ScormVisit.begin() : ScormVisit.continue(Number(startedAt));
  if (!visit) return undefined;
  addEventListener('pagehide', () => {
    if (!goesOn || !writeText(OPEN_VISIT_KEY, String(visit.startedAt), 'site tab')) visit.finish();
  });
  return visit;
}

/** Undefined where no platform has answered in this tab. It has no `visit` where one did, but not this time. */
export function launchScorm(): (Launch & { visit?: ScormVisit }) | undefined {
  const visit = beginVisit();
  const launch = visit ? { learner: visit.learner, suspendData: visit.suspendData } : lastLaunch();
  if (!launch) {
    sayNotReported('No course platform answered. Open this lesson from your course.');
    return undefined;
  }
  if (!visit)
    sayNotReported(
      'The course platform has closed this visit. Your work is safe in this browser, and is reported when you open the lesson from your course again.',
    );
  keepLaunch(launch);
  return { ...launch, visit };
}

/** Gives a function that reports what `describe` gives, if anything, and tries again until the platform takes it. */
export function createSender(visit: ScormVisit, describe: () => Report | undefined, onTaken: () => void): () => void {
  let retry: ReturnType<typeof setTimeout> | undefined;

  function send(wait: number): void {
    let report: Report | undefined;
    try {
      report = describe();
    } catch (error) {
      return sayNotReported(messageOf(error));
    }
    if (!report) return;
    clearTimeout(retry);
    keepLaunch({ learner: visit.learner, suspendData: report.suspendData });
    if (visit.report(report.result, report.step, report.suspendData)) {
      onTaken();
      return warn('Not reported', undefined);
    }
    sayRefused();
    retry = setTimeout(() => send(Math.min(wait * 2, RETRY_MS.longest)), wait);
  }

  const sendNow = (): void => send(RETRY_MS.first);
  addEventListener('online', sendNow);
  return sendNow;
}
