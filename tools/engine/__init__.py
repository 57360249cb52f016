"""Builds the files of the built-in engine, `foundry-module/engine/`."""
