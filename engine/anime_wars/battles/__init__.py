"""A battle on the forum, from its opening to its spoils."""
