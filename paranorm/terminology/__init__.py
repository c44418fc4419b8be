"""Learn the terminology of a project from its own files, and find where the project contradicts it."""
