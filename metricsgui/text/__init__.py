"""Puts the model's numbers and reasons into English or Spanish. No Qt."""
