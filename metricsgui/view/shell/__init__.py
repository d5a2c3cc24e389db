"""The application and its windows, menus and messages."""
