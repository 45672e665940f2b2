"""Traces, video and screenshots, with secrets redacted."""
