"""Getting started: a first course, and what this machine can do."""
