"""Hosting games for agents, ours and other people's, and comparing them. The light runtime needs none of it."""
