"""Shards and parallel workers."""
