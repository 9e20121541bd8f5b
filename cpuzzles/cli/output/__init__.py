"""What the commands put out: `entries` of several kinds go to a `destination`, which has a writer for each format."""
