"""`make bench`: the real process under load, measured from the loopback fake's side."""
