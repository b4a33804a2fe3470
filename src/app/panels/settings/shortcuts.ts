/** Grouped by where they work. Keys that are pressed together are joined with "+". */
export const SHORTCUTS: Record<string, [keys: string[], does: string][]> = {
  Anywhere: [
    [['Tab', 'Shift+Tab'], 'Move between the parts of the page'],
    [['Ctrl+P'], 'Open a file by its name'],
    [['Ctrl+Shift+F'], 'Search in all files'],
    [['?'], 'Show this list, outside a text field'],
  ],
  Editor: [
    [['Esc'], 'Then Tab leaves the editor'],
    [['Ctrl+Space'], 'Suggest a field, value, path or name'],
    [['Ctrl+K'], 'Then Ctrl+I explains the field at the cursor'],
    [['F12'], 'Go to the file or resource named at the cursor'],
    [['Ctrl+.'], 'Fix the problem at the cursor'],
    [['Ctrl+F'], 'Find in this file'],
    [['Ctrl+/'], 'Comment lines out or in'],
  ],
  Files: [
    [['↑', '↓', '←', '→'], 'Move, fold and unfold'],
    [['Enter'], 'Open the file'],
    [['F2'], 'Rename'],
    [['Ctrl+D'], 'Duplicate'],
    [['Del'], 'Delete'],
    [['Ctrl+Z'], 'Undo the last change to the files, or the last fix'],
    [['Shift+F10'], 'Open the menu'],
  ],
  'Output and steps': [
    [['↑', '↓'], 'Select a line or a step, and see its details'],
    [['←', '→'], 'Fold and unfold a layer'],
    [['Enter'], 'Ask about the selected line'],
    [['Esc'], "Close a line's origins"],
  ],
};
