"""Scoring Prosa on files of questions whose answers are known."""
