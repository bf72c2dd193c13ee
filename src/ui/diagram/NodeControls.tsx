import { Trash2, X } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import type { NodeView } from '../../protocol/diagram';
import { Button, type ButtonProps } from '../controls/Button';
import { runCommand } from '../store';
import * as commands from './commands';
import { labelText, podHeadline, podTone, revisionText, taintText } from './wording';

const EFFECTS = ['NoSchedule', 'NoExecute', 'PreferNoSchedule'];

function Run({ command, ...rest }: ButtonProps & { command: string }): ReactNode {
  const className = rest.icon ? 'quiet small' : 'small';
  return (
    <Button
      {...rest}
      className={className}
      iconOnly={!!rest.icon}
      title={command}
      onClick={() => runCommand(command)}
    />
  );
}

interface AdderProps {
  label: string;
  commandFor(field: (name: string) => string): string;
  children: ReactNode;
}

/** Its form is never submitted, which a frame without `allow-forms` would refuse. */
function Adder({ label, commandFor, children }: AdderProps): ReactNode {
  function add(form: HTMLFormElement): void {
    if (!form.reportValidity()) return;
    const fields = new FormData(form);
    runCommand(commandFor((name) => (fields.get(name) as string).trim()));
  }

  function onKeyDown(event: KeyboardEvent<HTMLFormElement>): void {
    if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    add(event.currentTarget);
  }

  return (
    <form onKeyDown={onKeyDown} onSubmit={(event) => event.preventDefault()}>
      {children}
      <Button className="small" label={label} onClick={({ currentTarget }) => add(currentTarget.form!)} />
    </form>
  );
}

/** The pattern keeps kubectl from reading the text as a flag or as another node's name. The rest is for it to judge. */
function PairInput({ label, pattern }: { label: string; pattern: string }): ReactNode {
  return (
    <input
      name="pair"
      aria-label={label}
      placeholder="key=value"
      title="key=value"
      pattern={pattern}
      required
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
    />
  );
}

function Labels({ node, relevant }: { node: NodeView; relevant: boolean }): ReactNode {
  const labels = node.labels.filter((label) => label.relevant === relevant);
  return labels.map((label) => (
    <div key={label.key} className="node-fact">
      <code>{labelText(label)}</code>
      <Run label={`Remove label ${label.key}`} command={commands.removeLabel(node, label.key)} icon={X} />
    </div>
  ));
}

/** The node's taints, Pods and labels, and the ways to change them. Each runs a command in the terminal. */
export function NodeControls({ node, namespace }: { node: NodeView; namespace: string }): ReactNode {
  const unlisted = node.otherPodCount - node.otherPods.length;
  return (
    <dl className="node-controls">
      <div>
        <dt>Taints</dt>
        <dd>
          {node.taints.map((taint) => (
            <div key={taintText(taint)} className="node-fact">
              <code>{taintText(taint)}</code>
              <Run label={`Remove taint ${taintText(taint)}`} command={commands.removeTaint(node, taint)} icon={X} />
            </div>
          ))}
          <Adder label="Add taint" commandFor={(field) => commands.addTaint(node, field('pair'), field('effect'))}>
            <PairInput label="New taint" pattern="\s*[^\-\s=].*" />
            <select name="effect" aria-label="Effect">
              {EFFECTS.map((effect) => (
                <option key={effect}>{effect}</option>
              ))}
            </select>
          </Adder>
        </dd>
      </div>

      <div>
        <dt>Pods</dt>
        <dd>
          {node.pods.map((pod) => (
            <div key={pod.name} className="node-fact">
              <span>
                <code>{pod.name}</code> <b className={podTone(pod)}>{podHeadline(pod)}</b>{' '}
                <small>
                  {pod.images.join(', ')}, {revisionText(pod)}
                </small>
              </span>
              <Run label={`Delete Pod ${pod.name}`} command={commands.deletePod(namespace, pod.name)} icon={Trash2} />
            </div>
          ))}
          {node.pods.length === 0 && <small>None of this DaemonSet</small>}
          {node.otherPods.map((pod) => (
            <div key={`${pod.namespace}/${pod.name}`} className="node-fact">
              <span>
                <code>{pod.name}</code> {pod.status} <small>{pod.owner}</small>
              </span>
              <Run
                label={`Delete Pod ${pod.name}`}
                command={commands.deletePod(pod.namespace, pod.name)}
                icon={Trash2}
              />
            </div>
          ))}
          {unlisted > 0 && <small>and {unlisted} more</small>}
        </dd>
      </div>

      <div>
        <dt>Labels</dt>
        <dd>
          <Labels node={node} relevant />
          <details>
            <summary>Built-in labels</summary>
            <Labels node={node} relevant={false} />
          </details>
          <Adder label="Add label" commandFor={(field) => commands.addLabel(node, field('pair'))}>
            <PairInput label="New label" pattern="\s*[^\-\s=][^=]*=.*" />
          </Adder>
        </dd>
      </div>

      <div>
        <dt>Node</dt>
        <dd className="node-buttons">
          {commands.nodeCommands(node).map(([label, command], index) => (
            // Keyed by place, so that focus stays when Cordon becomes Uncordon.
            <Run key={index} label={label} command={command} />
          ))}
        </dd>
      </div>

      <div>
        <dt>Pressure</dt>
        <dd className="node-buttons">
          {commands.pressureCommands(node).map(([label, command], index) => (
            <Run key={index} label={label} command={command} />
          ))}
        </dd>
      </div>
    </dl>
  );
}
