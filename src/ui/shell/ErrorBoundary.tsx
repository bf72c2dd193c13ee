import { Component, type ReactNode } from 'react';
import { messageOf } from '../notices';

interface Props {
  children: ReactNode;
  fallback(reason: string): ReactNode;
}

export class ErrorBoundary extends Component<Props, { reason?: string }> {
  override state: { reason?: string } = {};

  static getDerivedStateFromError(error: unknown): { reason: string } {
    return { reason: messageOf(error) };
  }

  override render(): ReactNode {
    return this.state.reason === undefined ? this.props.children : this.props.fallback(this.state.reason);
  }
}
