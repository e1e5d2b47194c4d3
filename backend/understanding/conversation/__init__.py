"""A question as a turn in a conversation: its intent, what it leans on, and the questions back."""
