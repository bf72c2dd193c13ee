import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { Button } from '../../controls/Button';
import { attempt } from '../../notices';
import { lab } from '../../store';
import { useDrawer } from '../state';
import { useExamples } from './examples';

const MOST_SUGGESTIONS = 6;
const LAST_WORD = /\w{3,}$/;

function useMetricNames(): string[] {
  const [names, setNames] = useState<string[]>([]);
  useEffect(() => attempt(lab.metricNames().then(setNames)), []);
  return names;
}

export function QueryBox({ query }: { query: string }): ReactNode {
  const names = useMetricNames();
  const examples = useExamples();
  const box = useRef<HTMLTextAreaElement>(null);
  // A query that arrives from elsewhere replaces what was being typed.
  const [draft, setDraft] = useState<{ over: string; text: string }>();
  if (draft && draft.over !== query) setDraft(undefined);
  const text = draft?.text ?? query;
  const type = (typed: string): void => setDraft({ over: query, text: typed });
  const word = draft && LAST_WORD.exec(text)?.[0];
  const suggestions = word && !names.includes(word) ? names.filter((name) => name.includes(word)) : [];

  function run(next: string): void {
    setDraft(undefined);
    useDrawer.setState({ query: next });
  }

  function complete(name: string): void {
    type(text.replace(LAST_WORD, name));
    box.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    run(text);
  }

  return (
    <div className="query-box">
      <textarea
        ref={box}
        aria-label="PromQL"
        placeholder="PromQL, or part of a metric’s name"
        rows={1}
        spellCheck={false}
        autoCapitalize="off"
        value={text}
        onChange={(event) => type(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {suggestions.length > 0 && (
        <div className="query-suggestions" role="group" aria-label="Matching metrics">
          {suggestions.slice(0, MOST_SUGGESTIONS).map((name) => (
            <Button key={name} className="quiet small" label={name} onClick={() => complete(name)} />
          ))}
        </div>
      )}
      <Button className="primary small" label="Execute" onClick={() => run(text)} />
      <select
        aria-label="Examples and metrics"
        value={names.includes(text) || examples.some((example) => example.query === text) ? text : ''}
        onChange={(event) => run(event.target.value)}
      >
        <option value="">Examples</option>
        <optgroup label="Examples">
          {examples.map((example) => (
            <option key={example.title} value={example.query}>
              {example.title}
            </option>
          ))}
        </optgroup>
        <optgroup label="Metrics">
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </optgroup>
      </select>
    </div>
  );
}
