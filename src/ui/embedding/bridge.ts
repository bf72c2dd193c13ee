// What the lab does for the page that embeds it, and what it tells that page.

import { goToStep } from '../navigation';
import { replaceWork, startOver } from '../open';
import { PANE_SET, PANE_SETS, WIDE } from '../panes';
import { lab, type PageState, useLab, whenStarted } from '../store';
import { setStyle } from '../theme';
import { OPTIONS } from '../url';
import { createReporter, currentResult } from './events';
import { type Handlers, listenToHost, postToHost, report } from './host-window';

async function whenReady(): Promise<PageState> {
  const state = await whenStarted();
  if (state.status === 'failed') throw new Error(state.failure);
  return state;
}

let handlers: Handlers = {
  run: (command) => whenReady().then(() => lab.run(command)),
  async goToStep(id) {
    const step = (await whenReady()).lesson!.steps.find((each) => each.id === id);
    if (!step) throw new Error(`There is no step "${id}" here.`);
    goToStep(step);
  },
  reset: () => whenReady().then(startOver),
  getResult: () => whenReady().then(currentResult),
  getState: () => whenReady().then(() => lab.save()),
  setState: (saved) => whenReady().then(() => replaceWork({ saved })),
  setStyle: async (theme, accent) => setStyle(theme, accent),
};

function reportHeight(): void {
  const height = PANE_SETS[PANE_SET].heights[matchMedia(WIDE).matches ? 'wide' : 'narrow'];
  report({ event: 'resize', detail: { height } });
  postToHost({ subject: 'lti.frameResize', height });
}

/** An assignment answers in the place of the lesson on show. */
export function replaceHandlers(replace: (ofLesson: Handlers) => Handlers): void {
  handlers = replace(handlers);
}

/** `loading` ends when the page has been loaded. */
export function startBridge(loading: Promise<unknown>): void {
  const isLesson = OPTIONS.assignment === undefined;
  listenToHost(isLesson ? handlers : loading.then(() => handlers));
  useLab.subscribe(createReporter(report, isLesson));
  reportHeight();
  matchMedia(WIDE).addEventListener('change', reportHeight);
}
