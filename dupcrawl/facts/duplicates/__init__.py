"""Which pages are alike, how they form clusters, and which page each cluster keeps."""
