"""Speed, memory and accuracy. docs/performance.md has the current figures."""
