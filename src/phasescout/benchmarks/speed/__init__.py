"""Each heavy piece of work, timed beside its fastest peer."""
