"""The papers' published results, and how ours are judged against them."""
