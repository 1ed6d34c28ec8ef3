"""Terms of art for one run, each with its own test. They describe a phase, and never decide one."""
