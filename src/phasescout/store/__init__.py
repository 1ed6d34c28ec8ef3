"""Files that are written safely: a crash leaves the old one or the new one."""
