"""The record of every paper of a build."""
