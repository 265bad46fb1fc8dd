"""`drillbook review`: marking and reviewing in a browser."""
