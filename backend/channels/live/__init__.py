"""Hands-free talk: sound in, turns detected, events and speech out."""
