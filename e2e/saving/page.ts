// The page's own code, less what draws it. Each simulated tab runs a copy of its own.

export { currentFile, editFile } from '../../src/ui/editor/files';
export { goToStep } from '../../src/ui/navigation';
export { useNotices } from '../../src/ui/notices';
export { startOver, switchTo } from '../../src/ui/open';
export { usePace } from '../../src/ui/pace';
export { filesIn } from '../../src/ui/saving/recover';
export { findSavedWork } from '../../src/ui/saving/saved-work';
export { listEntries, useWorkId } from '../../src/ui/saving/saves';
export { importWork } from '../../src/ui/saving/transfer';
export { useWarnings } from '../../src/ui/saving/warnings';
export { startLesson } from '../../src/ui/start';
export { lab, useLab, whenStarted } from '../../src/ui/store';
export { enter, setLine, usePrompt } from '../../src/ui/terminal/typed';
export { goToPart } from '../../src/ui/assignment/addresses';
export { startAssignment, startAssignmentOver } from '../../src/ui/assignment/start';
export { useAssignment } from '../../src/ui/assignment/state';
