"""Comparison by meaning: passages, their vectors, the pairs that agree, and topics."""
