"""Downloads: the handlers, the resolver, and the record of what a server answered."""
