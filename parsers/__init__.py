"""Text in, values out: pages to posts, posts to orders, spreadsheets to sheets."""
