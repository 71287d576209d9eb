"""Reading and writing files: submitted folders, spreadsheets, and saving without loss."""
