"""Speed and memory, beside peers in the same run. See docs/performance.md."""
