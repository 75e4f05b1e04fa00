"""A pool of worker processes in which one worker's death costs only the task that killed it."""
