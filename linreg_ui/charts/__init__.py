"""Panels as pure functions of an experiment."""
