"""A chat model that needs no key."""
