"""Running a user's model: loading it, calling it safely, and driving a study to its budget."""
