import { create } from 'zustand';

/** What the presenter can call up in the card's place, until the next beat. */
type Tool = 'editor' | 'notes';

export const useTool = create<Tool | null>(() => null);

export const showTool = (tool: Tool | null): void => useTool.setState(tool, true);

export const toggleTool = (tool: Tool): void => showTool(useTool.getState() === tool ? null : tool);
