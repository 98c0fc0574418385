"""The board. It knows no rules: it is told what to show and reports what was touched."""
