"""What is particular to the curiosity paper: its searches, named behaviours and claims."""
