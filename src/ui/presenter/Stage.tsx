import './stage.css';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { beatsOf, OWN_ROUTE, queryOf } from '../../protocol/presenter';
import { SheetSlot } from '../diagram/sheet-slot';
import { runQuery, showPane, useDrawer } from '../drawer/state';
import { stepAt } from '../navigation';
import type { Panes } from '../shell/Layout';
import { type PageState, useLab } from '../store';
import { usePrompt } from '../terminal/typed';
import { IS_FRAMED } from '../url';
import { BeatCard, DetourCard, NotesCard } from './Cards';
import { Cue } from './Cue';
import { Manifest } from './Manifest';
import { showTool, useTool } from './tools';

/** So that a reload comes back to the stage. An embedded lab keeps its address. */
function setAddress(present: string | undefined): void {
  if (IS_FRAMED) return;
  const url = new URL(location.href);
  if (present === undefined) url.searchParams.delete('present');
  else url.searchParams.set('present', present);
  history.replaceState(null, '', url);
}

/** Such as by a link to a line, in a node's panel. */
function asksForEditor({ reveal, stepId }: PageState, before: PageState): boolean {
  return reveal !== null && reveal !== before.reveal && stepId === before.stepId;
}

/** A drawer that a step has opened goes with that step. */
function closeStepsDrawer(state: PageState, before: PageState): void {
  if (state.stepId !== before.stepId && stepAt(before)?.drawer && !stepAt(state)?.drawer) showPane(null);
}

/** Whether the terminal or the drawer has been turned to since the last beat. They then need the manifest's room. */
function useLowerPanesInUse(): boolean {
  const [inUse, setInUse] = useState(false);
  useEffect(() => {
    const stops = [
      useLab.subscribe(({ beat }, before) => beat !== before.beat && setInUse(false)),
      usePrompt.subscribe(({ line }) => line !== '' && setInUse(true)),
      useDrawer.subscribe(({ pane }) => pane !== null && setInUse(true)),
    ];
    return () => stops.forEach((stop) => stop());
  }, []);
  return inUse;
}

/** The room sees all of this, so the speaker notes are here only when they are asked for. */
export default function Stage({ diagram, editor, terminal, drawer }: Panes): ReactNode {
  const lesson = useLab(({ wholeLesson }) => wholeLesson!);
  const position = useLab(({ beat }) => beat ?? 0);
  const { steps, route = OWN_ROUTE, offRoute } = useLab(({ stage }) => stage) ?? {};
  const beats = useMemo(() => beatsOf(lesson, steps), [lesson, steps]);
  const shown = beats[position - 1];
  const focus = shown?.card.withFile ? shown.step.focus : undefined;
  const file = useLab(({ files }) => files.find(({ name }) => name === focus?.file));
  const query = queryOf(shown?.card.prose?.at(-1));
  const commandWaits = useLab(({ editing }) => editing !== null);
  const tool = useTool();
  const lowerInUse = useLowerPanesInUse();
  const [slot, setSlot] = useState<HTMLElement | null>(null);

  useEffect(() => {
    setAddress(route);
    return () => setAddress(undefined);
  }, [route]);
  useEffect(() => useLab.subscribe((state, before) => asksForEditor(state, before) && showTool('editor')), []);
  useEffect(() => useLab.subscribe(closeStepsDrawer), []);
  // A clicker cannot press the card's Query button.
  useEffect(() => (query === undefined ? undefined : runQuery(query)), [query]);
  // Notes that were asked for are those of one step.
  useEffect(() => showTool(null), [shown?.step]);

  const editing = commandWaits || tool === 'editor';
  const manifest = !editing && !offRoute && !lowerInUse && file;
  let card: ReactNode = shown && <BeatCard card={shown.card} />;
  if (offRoute) card = <DetourCard />;
  if (shown && tool === 'notes') card = <NotesCard step={shown.step} />;

  return (
    <div
      className="stage"
      data-route={beats.length > 0}
      data-side={editing ? 'editor' : manifest ? 'manifest' : undefined}
    >
      <Cue lesson={lesson} beats={beats} position={position} />
      {editing ? editor : card}
      {manifest && <Manifest name={manifest.name} text={manifest.text} focus={focus?.path} />}
      <div className="stage-diagram">
        <SheetSlot value={slot}>{diagram}</SheetSlot>
      </div>
      <div ref={setSlot} className="pane diagram stage-sheet" />
      <div className="stage-lower">
        {terminal}
        {drawer}
      </div>
    </div>
  );
}
