"""What every other package may use. It imports nothing of Prosa's."""
