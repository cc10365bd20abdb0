"""Speed, memory and accuracy, each measured side by side in one run. See docs/benchmarks.md."""
