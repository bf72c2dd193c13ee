import type { ReactNode } from 'react';

const NODES = [
  { x: 0, name: 'control-plane', tainted: true },
  { x: 140, name: 'worker', tainted: false },
  { x: 280, name: 'worker2', tainted: false },
];

function Box({ tone, ...shape }: { tone: string; x: number; y: number; width: number; height: number }): ReactNode {
  const dashes = tone === 'grey' ? '4 3' : undefined;
  return (
    <rect {...shape} rx={9} fill={`var(--${tone}-soft)`} stroke={`var(--${tone}-line)`} strokeDasharray={dashes} />
  );
}

export function Illustration(): ReactNode {
  return (
    <svg
      className="illustration"
      viewBox="-2 -2 408 212"
      role="img"
      aria-label="A DaemonSet with a Pod on each of two workers, and none on the tainted control plane"
    >
      <g fill="none" stroke="var(--border-strong)">
        <path d="M202 52v52M202 66q0 12 12 12h116q12 0 12 12v14" />
        <path d="M202 66q0 12-12 12h-116q-12 0-12 12v14" strokeDasharray="4 4" />
      </g>
      <Box tone="amber" x={122} y={0} width={160} height={52} />
      <text x={202} y={22} fill="var(--amber)" fontWeight={700}>
        DaemonSet
      </text>
      <text x={202} y={39} fill="var(--amber)" fontSize={11}>
        2 desired · 2 ready
      </text>
      {NODES.map(({ x, name, tainted }) => (
        <g key={name} transform={`translate(${x} 104)`}>
          <Box tone={tainted ? 'red' : 'green'} x={0} y={0} width={124} height={102} />
          <text x={62} y={25} fill={tainted ? 'var(--red)' : 'var(--green)'} fontWeight={700}>
            {name}
          </text>
          <Box tone={tainted ? 'grey' : 'blue'} x={12} y={40} width={100} height={50} />
          <g fill={tainted ? 'var(--grey)' : 'var(--blue)'}>
            <text x={62} y={62} fontWeight={700}>
              {tainted ? 'No Pod' : 'Pod'}
            </text>
            <text x={62} y={78} fontSize={11}>
              {tainted ? 'tainted' : 'Running'}
            </text>
          </g>
        </g>
      ))}
    </svg>
  );
}
