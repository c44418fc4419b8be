"""Check and fix the files of a project: discovery, configuration and reporters."""
